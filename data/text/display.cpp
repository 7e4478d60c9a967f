#include "ogive/data/text/display.hpp"

#include <utf8proc.h>

#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

struct DisplayedCharacter {
  std::size_t bytes = 1;
  std::size_t columns = 1;
  bool safe = false;
};

DisplayedCharacter first_displayed(std::string_view text) {
  const auto [code, bytes] = first_character(text);
  const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);  // Or no UTF-8.
  const bool overrides_direction = code == 0x202d || code == 0x202e;
  const bool safe = !control && !overrides_direction;
  return {.bytes = bytes, .columns = safe ? static_cast<std::size_t>(utf8proc_charwidth(code)) : 1, .safe = safe};
}

}  // namespace

std::string without_controls(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const DisplayedCharacter character = first_displayed(text);
    shown += character.safe ? text.substr(0, character.bytes) : "\ufffd";
    text.remove_prefix(character.bytes);
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const DisplayedCharacter character = first_displayed(text);
    width += character.columns;
    text.remove_prefix(character.bytes);
  }
  return width;
}

std::string_view leading_columns(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  while (end < text.size()) {
    const DisplayedCharacter character = first_displayed(text.substr(end));
    if (character.columns > width) {
      break;
    }
    width -= character.columns;
    end += character.bytes;
  }
  return text.substr(0, end);
}

}  // namespace ogive::data
