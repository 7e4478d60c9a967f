#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Deletes a learner and every row that refers to them, directly or through other rows. It follows the schema's
/// foreign keys, so a new table needs only to declare its own. Returns the rows deleted from each table.
std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner);

/// Each is an item's row and an answer as it is stored.
using TypedAnswers = std::set<std::pair<RowId, std::string>>;

/// What this learner typed and nobody else did. It may read the whole log, so call it before taking the write lock.
[[nodiscard]] TypedAnswers answers_typed_only_by(Database& database, const Bank& bank, RowId learner);

/// Once that learner is deleted: the table `marks` still holds their words. It spares any that another has since given.
void delete_marks_of(Database& database, const TypedAnswers& answers);

}  // namespace ogive::data
