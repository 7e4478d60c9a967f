#pragma once

#include <string>
#include <vector>

#include "ogive/data/error.hpp"

// What reading a file has to say about it, as plain values.

namespace ogive::data {

/// How to read a date such as 03/04/2026.
enum class DateOrder { day_first, month_first };

struct Problem {
  Place place;
  std::string reason;  // A sentence that follows "file, line 3: ".
  Remedy remedy = Remedy::none;
};

struct ColumnUse {
  std::string header;
  std::string meaning;  // Empty for a column that was ignored.
};

/// How one file was understood.
struct FileLayout {
  std::string file;
  std::string format;
  std::vector<ColumnUse> columns;  // Empty unless it is a table.
};

}  // namespace ogive::data
