#include "ogive/data/tables/csv_writer.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/tables/delimited.hpp"

namespace ogive::data {
namespace {

bool is_signed_number(std::string_view cell) {
  double value = 0.0;
  const char* last = cell.data() + cell.size();
  const auto [end, error] = std::from_chars(cell.data() + 1, last, value);
  return (cell[0] == '-' || cell[0] == '+') && error == std::errc() && end == last && cell[1] != '-' &&
         std::isfinite(value);
}

template <typename Cells>
void append_cells(std::string& csv, const Cells& cells) {
  std::string_view separator;
  for (const std::string_view cell : cells) {
    // Semicolons and tabs are quoted too: a spreadsheet may split on them and find a formula in the second half.
    const bool quoted = cell.find_first_of("\",;\t\r\n") != std::string_view::npos;
    csv += separator;
    csv += quoted ? "\"" : "";
    csv += starts_like_formula(cell) && !is_signed_number(cell) ? "'" : "";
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
