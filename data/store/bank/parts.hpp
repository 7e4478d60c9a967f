#pragma once

#include <map>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Adds their parts to all of an exam's items, which are by row.
void load_parts(Database& database, RowId exam, std::map<RowId, Item>& items);

void replace_parts(Database& database, RowId item, const std::vector<Part>& parts);

}  // namespace ogive::data
