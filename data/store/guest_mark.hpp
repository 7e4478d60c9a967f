#pragma once

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

/// A guest's responses are stored, but enter none of the counts and marks that are kept beside them.
[[nodiscard]] inline bool is_guest(Database& database, RowId learner) {
  return select_value<bool>(database, "SELECT guest FROM learners WHERE id = ?", learner).value_or(false);
}

}  // namespace ogive::data
