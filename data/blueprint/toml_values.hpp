#pragma once

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <toml++/toml.h>

#include "ogive/data/tables/cells.hpp"

// What the readers and writers of a blueprint's keys share.

namespace ogive::data {

inline constexpr int kMostExamQuestions = 10'000;

/// Also from "70" and "70%". NaN, which fails every range check, for anything else.
[[nodiscard]] inline double number_of(const toml::node& value) {
  if (const std::optional<std::string_view> text = value.value<std::string_view>()) {
    return parse_number(trim(text->substr(0, text->size() - (text->ends_with('%') ? 1 : 0)))).value_or(NAN);
  }
  return value.value<double>().value_or(NAN);
}

/// A table's trimmed keys and their values, in the order of the file.
[[nodiscard]] inline auto entries_of(const toml::table& table) {
  std::vector<std::pair<std::string, const toml::node*>> entries;
  for (const auto& [name, value] : table) {
    entries.emplace_back(composed(trim(name.str())), &value);
  }
  std::ranges::sort(entries,
                    [](const auto& x, const auto& y) { return x.second->source().begin < y.second->source().begin; });
  return entries;
}

[[nodiscard]] inline std::string toml_string(const std::string& text) {
  std::ostringstream written;
  written << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return written.str();
}

}  // namespace ogive::data
