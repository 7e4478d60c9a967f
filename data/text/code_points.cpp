#include "ogive/data/text/code_points.hpp"

#include <array>

#include <utf8proc.h>

#include "ogive/data/text/unicode.hpp"

namespace ogive::data {

char32_t take_code_point(std::string_view& text) {
  const Character first = first_character(text);
  text.remove_prefix(first.bytes);
  return first.is_valid() ? static_cast<char32_t>(first.code) : kReplacementCharacter;
}

void append_code_point(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(reinterpret_cast<const char*>(bytes.data()),
              static_cast<std::size_t>(utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data())));
}

}  // namespace ogive::data
