#pragma once

#include <cstddef>
#include <memory>

#include <sys/mman.h>

#include "ogive/data/limits.hpp"

namespace ogive::data {

/// Reserves room in a string or a vector, and asks for huge pages. Faulting a big log in by small ones takes a good
/// part of the time to read and fit it.
template <typename Values>
void reserve_in_huge_pages(Values& values, std::size_t count) {
  constexpr std::size_t kHugePage = 2 * limits::kMebibyte;
  constexpr std::size_t kValueBytes = sizeof(typename Values::value_type);
  // The spare room lets the last values have one too.
  values.reserve(count + (count * kValueBytes < kHugePage ? 0 : kHugePage / kValueBytes));
  std::size_t bytes = values.capacity() * kValueBytes;
  if (void* start = values.data(); std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
}

}  // namespace ogive::data
