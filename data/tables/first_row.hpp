#pragma once

#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/tables/header.hpp"

// For a file in which no known header was found: what the row that looked most like one really is.

namespace ogive::data {

/// Whether most of the first rows are as wide as the header, which the lines of prose are not.
[[nodiscard]] bool is_laid_out_as_table(const Header& header, RowScanner from_top);

/// Whether the headings are of a kind with the cells below them, such as a 1 above marks or "q1" above "q2".
[[nodiscard]] bool headings_are_data(const Header& header, RowScanner below);

}  // namespace ogive::data
