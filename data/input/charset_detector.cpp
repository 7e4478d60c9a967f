#include "ogive/data/input/charset_detector.hpp"

#include <memory>

#include <dlfcn.h>
#include <unicode/ucsdet.h>

#include "ogive/data/error.hpp"

// ICU's names are macros that add its version.
#define OGIVE_QUOTED(name) #name
#define OGIVE_ICU(function) reinterpret_cast<decltype(&(function))>(icu_function(OGIVE_QUOTED(function)))

namespace ogive::data {
namespace {

/// ICU is loaded by the first file that needs it. Linked in, it would add a tenth to the start of every command.
void* icu_function(const char* name) {
  static void* const library = dlopen("libicui18n.so." U_ICU_VERSION_SHORT, RTLD_LAZY);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) {
    throw Error::unavailable("a file is not in UTF-8, and ICU " U_ICU_VERSION_SHORT
                             ", which tells encodings apart, is not installed. Name the encoding.")
        .with(Remedy::name_encoding);
  }
  return function;
}

}  // namespace

std::string detect_charset(std::string_view sample) {
  constexpr int kMerelyPossible = 10;  // ICU's confidence in an encoding that the bytes do not rule out.
  sample = sample.substr(0, 8000);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(OGIVE_ICU(ucsdet_open)(&status),
                                                                            OGIVE_ICU(ucsdet_close));
  OGIVE_ICU(ucsdet_setText)(detector.get(), sample.data(), static_cast<int>(sample.size()), &status);
  const UCharsetMatch* match = OGIVE_ICU(ucsdet_detect)(detector.get(), &status);
  const bool found = match != nullptr && OGIVE_ICU(ucsdet_getConfidence)(match, &status) > kMerelyPossible;
  return found ? OGIVE_ICU(ucsdet_getName)(match, &status) : "";
}

}  // namespace ogive::data
