#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Deletes a learner and every row that refers to them, directly or through other rows. It follows the schema's
/// foreign keys, so a new table needs only to declare its own. Returns the rows deleted from each table.
std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner);

}  // namespace ogive::data
