#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A form that a group is to sit by a date.
struct Assignment {
  RowId row = 0;
  std::string form;
  std::string group;     // Empty for everyone.
  std::string due_date;  // As 2026-04-18.
  Time late_from = 0;    // When that day ends.
  Time set_at = 0;
};

/// The soonest due first.
[[nodiscard]] std::vector<Assignment> load_assignments(Database& database, RowId exam);
/// Returns its row. If that form is already set for that group, only the date changes.
RowId save_assignment(Database& database, RowId form, const Assignment& assignment);
void delete_assignment(Database& database, RowId assignment);

/// The learner's first finished session on the form, or failing that their first open one. None was discarded.
[[nodiscard]] std::optional<RowId> first_sitting_of(Database& database, RowId learner, std::string_view form);

}  // namespace ogive::data
