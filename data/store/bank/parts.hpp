#pragma once

#include <map>
#include <string>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Adds their parts to the items, which are by row. `chosen` lists the same rows, as rows_json() does.
void load_parts(Database& database, const std::string& chosen, std::map<RowId, Item>& items);

void replace_parts(Database& database, RowId item, const std::vector<Part>& parts);

}  // namespace ogive::data
