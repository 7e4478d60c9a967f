#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace ogive::data {

/// Each form loses all that the one before it does, and more.
enum class UnicodeForm : std::uint8_t {
  composed,    // NFC: "é" is one character, however it was typed.
  compatible,  // NFKC, without invisible characters: "10³" is "103".
  caseless,    // "Straße" is "strasse".
  unaccented,  // "É" is "e", and all dashes and quotes are ASCII's.
};

/// A text that is all ASCII, or is not UTF-8, stays as it is, and so keeps its case.
[[nodiscard]] std::string in_form(std::string_view text, UnicodeForm form);

struct Character {
  std::int32_t code = -1;
  std::size_t bytes = 1;

  [[nodiscard]] bool is_valid() const { return code >= 0; }
};

/// Of a text that is not empty. A byte that starts no character of UTF-8 counts as one that is not valid.
[[nodiscard]] Character first_character(std::string_view text);

}  // namespace ogive::data
