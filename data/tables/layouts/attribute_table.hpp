#pragma once

#include <string>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"

namespace ogive::data {

struct AttributeRow {
  std::string id;
  std::vector<std::string> values;  // One for each name.
  Place place;
};

struct AttributeTable {
  std::vector<std::string> names;  // As attribute_name() gives them.
  std::vector<AttributeRow> rows;
};

/// A table of question ids and any other columns.
[[nodiscard]] AttributeTable read_attributes(InputFile file, Reading& reading);

}  // namespace ogive::data
