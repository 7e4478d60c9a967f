#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

// The class is an exam's learners without its guests. Wherever a `group` is asked for, an empty one is the whole class.

namespace ogive::data {

struct GroupSize {
  std::string group;  // Empty for the learners who have none.
  std::size_t learners = 0;
};

/// By name.
[[nodiscard]] std::vector<GroupSize> load_groups(Database& database, RowId exam);

/// Without reading its learners.
[[nodiscard]] std::size_t count_class(Database& database, RowId exam, std::string_view group = {});
/// Throws Error::not_found for a group that has nobody in it.
void require_group(Database& database, RowId exam, std::string_view group);

/// Some rows of a list. By default, all of it.
struct RowRange {
  std::size_t offset = 0;
  std::size_t limit = std::numeric_limits<int>::max();
};

enum class RosterOrder { by_shown_name, as_added };

[[nodiscard]] std::vector<Learner> load_roster(Database& database, RowId exam, std::string_view group,
                                               RowRange range = {}, RosterOrder order = RosterOrder::by_shown_name);

/// Their shown name, followed by their id in brackets if somebody else in the class is shown by the same name.
[[nodiscard]] std::string distinct_name(Database& database, RowId exam, const Learner& learner);

/// Whether any of their results on the real exam is a pass.
[[nodiscard]] bool has_passed(Database& database, RowId learner);

}  // namespace ogive::data
