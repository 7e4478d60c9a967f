#pragma once

#include <functional>
#include <string>

#include "ogive/data/input/input_file.hpp"

namespace ogive::data {

/// Hands over an xlsx file's visible sheets in order, as text for RowScanner, while `visit` returns true. Dates
/// become ISO 8601, and formulas their last result.
void for_each_sheet(const InputFile& file, const std::function<bool(std::string)>& visit);

}  // namespace ogive::data
