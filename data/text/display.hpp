#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ogive::data {

/// Text that is safe to show on a terminal. Control characters other than line feed and tab, direction overrides and
/// bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string without_controls(std::string_view text);

/// The terminal columns that the text takes up.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// The longest start of the text that fits `width` columns.
[[nodiscard]] std::string_view leading_columns(std::string_view text, std::size_t width);

}  // namespace ogive::data
