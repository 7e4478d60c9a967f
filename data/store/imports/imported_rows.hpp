#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

// The learners, real results and readiness rows that an import stores. The store calls each note_ function as it
// writes; outside a change they do nothing.

namespace ogive::data {

/// For a learner who has just been added, and so has no `old_group`, or has been put in another group.
void note_imported_learner(Database& database, RowId learner, const std::optional<std::string>& old_group,
                           std::string_view group);
[[nodiscard]] bool has_imported_learners(Database& database, RowId change);
/// Comes before a result is corrected, or after it is added.
void note_imported_outcome(Database& database, RowId outcome, bool is_new);

/// Each returns how many rows went, or got their earlier values back. Results that a later import has corrected throw
/// Error::conflict.
std::size_t take_back_outcomes(Database& database, RowId change);
std::size_t take_back_forecasts(Database& database, RowId exam, RowId change);
std::size_t take_back_groups(Database& database, RowId change);

struct LearnersTakenBack {
  std::size_t removed = 0;
  std::size_t kept = 0;
};

/// Deletes the learners that the change added, unless they have something else to their name, such as other answers or
/// a link. Those that had to stay when an earlier import was taken back get another look.
LearnersTakenBack take_back_learners(Database& database, RowId exam, RowId change);

}  // namespace ogive::data
