#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>

#include "ogive/data/text/scan.hpp"

// Steps that the readers of markup and of banks share, beyond those of text/scan.hpp.

namespace ogive::data {

[[nodiscard]] inline bool is_alphanumeric(char c) { return scan::is_letter(c) || scan::is_digit(c); }
[[nodiscard]] inline bool is_one_of(char c, std::string_view bytes) { return bytes.find(c) != scan::kNowhere; }

/// Whether the text holds exactly this byte or these words, in their own case.
[[nodiscard]] bool holds(std::string_view text, const auto& part) { return text.find(part) != scan::kNowhere; }

/// Whether the text holds one of these, in any case and also within a longer word.
[[nodiscard]] inline bool mentions_any(std::string_view text, scan::Words words) {
  return std::ranges::any_of(words, [text](std::string_view word) { return scan::contains(text, word); });
}

/// Takes that many bytes, or all that there are, so `size` may be the result of a search that failed.
inline std::string_view take_bytes(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

/// Takes any of these bytes off the front.
inline std::string_view take_any(std::string_view& text, std::string_view bytes) {
  return take_bytes(text, text.find_first_not_of(bytes));
}

/// The number that opens the text, if one does and it fits the type.
template <typename Number>
[[nodiscard]] Number leading_number(std::string_view text, Number otherwise, int base = 10) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise, base);
  return otherwise;
}

}  // namespace ogive::data
