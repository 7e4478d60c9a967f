#include "ogive/data/store/teaching/roster.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// Spelled as in the indexes, which SQLite would otherwise not use.
constexpr std::string_view kShownName = "coalesce(nullif(display_name, ''), name) COLLATE NOCASE";

}  // namespace

std::vector<GroupSize> load_groups(Database& database, RowId exam) {
  std::vector<GroupSize> groups;
  Query query(database,
              "SELECT group_name, learners FROM shown_group_sizes WHERE exam_id = ? ORDER BY 1 COLLATE NOCASE", exam);
  while (query.next()) {
    GroupSize& size = groups.emplace_back();
    query.read(size.group, size.learners);
  }
  return groups;
}

std::size_t count_class(Database& database, RowId exam, std::string_view group) {
  return select_value<std::size_t>(
             database, "SELECT sum(learners) FROM shown_group_sizes WHERE exam_id = ? AND ? IN ('', group_name)", exam,
             group)
      .value_or(0);
}

void require_group(Database& database, RowId exam, std::string_view group) {
  if (!group.empty() && count_class(database, exam, group) == 0) {
    throw Error::not_found(fmt::format("no learner is in the group \"{}\"", group));
  }
}

std::vector<Learner> load_roster(Database& database, RowId exam, std::string_view group, RowRange range,
                                 RosterOrder order) {
  Query query(database,
              fmt::format("SELECT id, name, group_name, display_name FROM shown_learners "
                          "WHERE exam_id = ?1 AND NOT guest {} ORDER BY {} LIMIT ?3 OFFSET ?4",
                          group.empty() ? "" : "AND group_name = ?2",
                          order == RosterOrder::as_added ? "id" : fmt::format("{}, id", kShownName)),
              exam, group, range.limit, range.offset);
  std::vector<Learner> learners;
  while (query.next()) {
    Learner& learner = learners.emplace_back();
    query.read(learner.row, learner.name, learner.group, learner.display_name);
  }
  return learners;
}

std::string distinct_name(Database& database, RowId exam, const Learner& learner) {
  if (learner.shown_name() == learner.name) {
    return learner.name;
  }
  static const std::string namesake =
      fmt::format("SELECT 1 FROM shown_learners WHERE exam_id = ? AND NOT guest AND {} = ? AND id <> ?", kShownName);
  return select_value<int>(database, namesake, exam, learner.shown_name(), learner.row)
             ? fmt::format("{} ({})", learner.shown_name(), learner.name)
             : learner.shown_name();
}

bool has_passed(Database& database, RowId learner) {
  return select_value<int>(database, "SELECT 1 FROM outcomes WHERE learner_id = ? AND passed", learner).has_value();
}

}  // namespace ogive::data
