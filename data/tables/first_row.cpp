#include "ogive/data/tables/first_row.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

#include "ogive/data/tables/cells.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kRowsSampled = 50;

/// Words are what headings usually are, so only the other shapes tell.
enum CellShape : std::size_t { kMarkShape, kNumberShape, kLetterShape, kCodeShape, kWordShape, kShapeCount };

CellShape shape_of(std::string_view cell) {
  constexpr std::size_t kLongestCode = 32;  // An id, or a date and time.
  const auto all_between = [cell](char first, char last) {
    return std::ranges::all_of(cell, [=](char c) { return c >= first && c <= last; });
  };
  if (cell == "0" || cell == "1" || spells(cell, "true false yes no")) {
    return kMarkShape;
  }
  if (parse_number(cell)) {
    return kNumberShape;
  }
  if ((cell.size() <= 3 && all_between('A', 'F')) || (cell.size() == 1 && all_between('a', 'f'))) {
    return kLetterShape;
  }
  const bool has_digit = cell.find_first_of("0123456789") != std::string_view::npos;
  return has_digit && cell.size() <= kLongestCode && !cell.ends_with('?') ? kCodeShape : kWordShape;
}

/// Questions may be headed 1, 2, 3 or A, B, C above answers of the same shape.
bool counts_up(const Header& header) {
  std::string titles;
  for (Column column = 0; column < header.size(); ++column) {
    titles += header.keyword(column).substr(0, 2) + ' ';
  }
  return header.size() > 3 && (titles.find(" 1 2 3 ") != std::string::npos || titles.starts_with("1 2 3 ") ||
                               header.keyword(1) + header.keyword(2) + header.keyword(3) == "abc");
}

}  // namespace

bool is_laid_out_as_table(const Header& header, RowScanner from_top) {
  std::size_t rows = 0;
  std::size_t alike = 0;
  for (const Row* row = nullptr; rows < kRowsSampled && (row = from_top.next()) != nullptr; ++rows) {
    alike += row->cells.size() == header.size() ? 1U : 0U;
  }
  return header.size() > 1 && 2 * alike > rows;
}

bool headings_are_data(const Header& header, RowScanner below) {
  if (header.title(0).empty() || counts_up(header)) {
    return false;
  }
  std::vector<std::bitset<kShapeCount>> shapes(header.size());
  std::size_t rows = 0;
  for (const Row* row = nullptr; rows < kRowsSampled && (row = below.next()) != nullptr; ++rows) {
    for (Column column = 0; column < std::min(header.size(), row->cells.size()); ++column) {
      if ((*row)[column].ends_with('?') && header.title(column).ends_with('?')) {
        return true;  // The options beside two stems may be of any shapes.
      }
      if (!is_missing((*row)[column])) {
        shapes[column].set(shape_of((*row)[column]));
      }
    }
  }
  bool any_alike = false;
  for (Column column = 0; column < header.size(); ++column) {
    const std::bitset<kShapeCount>& seen = shapes[column];
    if (is_missing(header.title(column)) || seen.none() || seen[kWordShape]) {
      continue;
    }
    const CellShape shape = shape_of(header.title(column));
    if (!seen[shape] && !(shape == kMarkShape && seen[kNumberShape])) {
      return false;
    }
    any_alike = true;
  }
  return any_alike;
}

}  // namespace ogive::data
