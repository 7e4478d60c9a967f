#include "ogive/data/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "ogive/data/text/scan.hpp"

namespace ogive::data {

std::string in_form(std::string_view text, UnicodeForm form) {
  constexpr int kCompatible = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
  constexpr int kCaseless = kCompatible | UTF8PROC_CASEFOLD;
  constexpr std::array kOptions{UTF8PROC_COMPOSE | UTF8PROC_STABLE, kCompatible, kCaseless,
                                kCaseless | UTF8PROC_STRIPMARK | UTF8PROC_LUMP};
  if (std::ranges::all_of(text, scan::is_ascii)) {
    return std::string(text);
  }
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                                 static_cast<utf8proc_option_t>(kOptions.at(static_cast<std::size_t>(form))));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return bytes > 0 ? Character{code, static_cast<std::size_t>(bytes)} : Character{};
}

}  // namespace ogive::data
