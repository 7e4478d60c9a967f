#pragma once

#include <hwy/detect_compiler_arch.h>

// OGIVE_SIMD_EXPORT and OGIVE_SIMD_DISPATCH stand for HWY_EXPORT and HWY_DYNAMIC_DISPATCH. On x86 the compiler's own
// test of the processor picks the version, so that the program need not load libhwy: its release 1.0.3 spends 3 ms on
// calibrating a timer as it loads, which is a third of the program's start.

#if HWY_ARCH_X86_64

namespace ogive::irt {

/// A version is null if it was not compiled.
template <typename Function>
[[nodiscard]] Function best_version(Function avx3, Function avx2, Function sse4, Function ssse3, Function baseline) {
  __builtin_cpu_init();
  const bool has_ssse3 = __builtin_cpu_supports("ssse3");
  const bool has_sse4 = has_ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
                        __builtin_cpu_supports("pclmul");
  const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool has_avx3 = has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512cd");
  return has_avx3 && avx3 != nullptr     ? avx3
         : has_avx2 && avx2 != nullptr   ? avx2
         : has_sse4 && sse4 != nullptr   ? sse4
         : has_ssse3 && ssse3 != nullptr ? ssse3
                                         : baseline;
}

}  // namespace ogive::irt

#define OGIVE_SIMD_EXPORT(name)                                                                      \
  static auto best_##name() {                                                                        \
    static const auto version = ::ogive::irt::best_version<decltype(&HWY_STATIC_DISPATCH(name))>(    \
        HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_SSSE3(name), \
        &HWY_STATIC_DISPATCH(name));                                                                 \
    return version;                                                                                  \
  }                                                                                                  \
  static_assert(true)
#define OGIVE_SIMD_DISPATCH(name) best_##name()

#else

#define OGIVE_SIMD_EXPORT HWY_EXPORT
#define OGIVE_SIMD_DISPATCH HWY_DYNAMIC_DISPATCH

#endif
