#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace ogive::data {

/// Appends one row of RFC 4180 CSV and a line feed. A cell that a spreadsheet would run as a formula gets a leading
/// apostrophe, which the table reader takes off again.
void append_csv_row(std::string& csv, std::span<const std::string> cells);
void append_csv_row(std::string& csv, std::initializer_list<std::string_view> cells);

/// The shortest text that reads back as the same number; empty for NaN and infinities.
[[nodiscard]] std::string csv_number(double value);

}  // namespace ogive::data
