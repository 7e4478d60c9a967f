#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/text/strings.hpp"

namespace ogive::data {

/// Empty, or a way to say so: "-", "NA", "n/a", "null", "#N/A", ".".
[[nodiscard]] bool is_missing(std::string_view cell);

/// A finite number, with a decimal point or comma and perhaps thousands marks: "-1.5", "−1,5", "1.234,5", "(2)".
[[nodiscard]] std::optional<double> parse_number(std::string_view cell);

/// A whole number from 0 to a billion. In "1,234" and "1.234" the mark is for thousands, but "32.000" is 32 if the
/// point is the table's `decimal_mark`.
[[nodiscard]] std::optional<std::int64_t> parse_count(std::string_view cell, char decimal_mark);

/// 1/0, true/false, yes/no, right/wrong, pass/fail and their like in several languages.
[[nodiscard]] std::optional<bool> parse_yes_no(std::string_view cell);

/// In seconds: "12.5", "12.5 s", "800 ms", "2 min", "1:05" or "0:01:05".
[[nodiscard]] std::optional<double> parse_duration(std::string_view cell);

/// The parts of "a; b" or "a | b". A backslash before either mark, or before another backslash, makes it text.
[[nodiscard]] std::vector<std::string> split_list(std::string_view cell);
[[nodiscard]] std::string join_list(const std::vector<std::string>& parts);

/// Gives a label, such as a domain, the spelling it first had in its file, so that "north" and "North" are one.
class FirstSpellings {
 public:
  [[nodiscard]] const std::string& of(std::string_view label);

 private:
  StringMap<std::string> by_folded_;
};

}  // namespace ogive::data
