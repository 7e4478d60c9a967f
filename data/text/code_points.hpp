#pragma once

#include <string>
#include <string_view>

namespace ogive::data {

/// Stands for bytes that are no character.
inline constexpr char32_t kReplacementCharacter = U'\ufffd';

/// Takes the first character of UTF-8 text that is not empty. A byte that opens none gives kReplacementCharacter.
char32_t take_code_point(std::string_view& text);
void append_code_point(std::string& text, char32_t code);

}  // namespace ogive::data
