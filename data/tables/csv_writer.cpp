#include "ogive/data/tables/csv_writer.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/tables/delimited.hpp"

namespace ogive::data {
namespace {

/// One number, or a list such as "-1.2;0.4".
bool holds_only_numbers(std::string_view cell) {
  const char* const last = cell.data() + cell.size();
  for (const char* next = cell.data() + (cell.starts_with('+') && !cell.starts_with("+-") ? 1 : 0);;) {
    double value = 0.0;
    const auto [end, error] = std::from_chars(next, last, value);
    if (error != std::errc() || !std::isfinite(value) || end == last || *end != ';') {
      return error == std::errc() && std::isfinite(value) && end == last;
    }
    next = end + 1;
  }
}

template <typename Cells>
void append_cells(std::string& csv, const Cells& cells) {
  std::string_view separator;
  for (const std::string_view cell : cells) {
    // Semicolons and tabs are quoted too: a spreadsheet may split on them and find a formula in the second half.
    const bool quoted = cell.find_first_of("\",;\t\r\n") != std::string_view::npos;
    csv += separator;
    csv += quoted ? "\"" : "";
    csv += starts_like_formula(cell) && !holds_only_numbers(cell) ? "'" : "";
    for (const char c : cell) {
      csv.append(c == '"' ? 2 : 1, c);
    }
    csv += quoted ? "\"" : "";
    separator = ",";
  }
  csv += '\n';
}

}  // namespace

void append_csv_row(std::string& csv, std::span<const std::string> cells) { append_cells(csv, cells); }

void append_csv_row(std::string& csv, std::initializer_list<std::string_view> cells) { append_cells(csv, cells); }

std::string csv_number(double value) { return std::isfinite(value) ? fmt::format("{}", value) : ""; }

}  // namespace ogive::data
