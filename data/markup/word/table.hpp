#pragma once

#include <cstddef>
#include <vector>

#include "ogive/data/markup/model/document.hpp"

namespace ogive::data::word {

struct Cell {
  Document lines;
  std::size_t columns = 1;
};
using TableRow = std::vector<Cell>;

/// Appends a table as rows, or, if it only lays out paragraphs, as those.
void write_table(std::vector<TableRow> rows, Document& document);

}  // namespace ogive::data::word
