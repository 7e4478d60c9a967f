#include "ogive/data/store/imports/imported_rows.hpp"

#include <map>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/tables/header.hpp"

namespace ogive::data {
namespace {

/// An SQL condition on a row of `learners`. A table that is not named here keeps the learner, which is the safe side.
std::string has_nothing_of_their_own(Database& database) {
  std::string condition =
      "display_name = '' AND NOT EXISTS (SELECT 1 FROM forecasts JOIN forecast_runs ON forecast_runs.id = run_id "
      "WHERE learner_id = learners.id AND calibration IS NULL)";
  for (const ForeignKey& key : foreign_keys_to(database, "learners")) {
    if (!is_among(key.table, "forecasts events learner_words learner_aliases imported_learners")) {
      condition += fmt::format(" AND NOT EXISTS (SELECT 1 FROM {} WHERE {} = learners.id)", key.table, key.columns);
    }
  }
  return condition;
}

}  // namespace

void note_imported_learner(Database& database, RowId learner, const std::optional<std::string>& old_group,
                           std::string_view group) {
  if (const RowId change = open_change(database); change != 0) {
    execute(database,
            "INSERT INTO imported_learners (change_id, learner_id, old_group, new_group) VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET new_group = excluded.new_group",
            change, learner, old_group, group);
  }
}

bool has_imported_learners(Database& database, RowId change) {
  return select_value<int>(database, "SELECT 1 FROM imported_learners WHERE change_id = ?", change).has_value();
}

void note_imported_outcome(Database& database, RowId outcome, bool is_new) {
  if (const RowId change = open_change(database); change != 0) {
    execute(database,
            "INSERT OR IGNORE INTO imported_outcomes (change_id, outcome_id, passed, taken_at, prior_forecast, "
            "self_reported) SELECT ?, id, iif(?, NULL, passed), taken_at, prior_forecast, self_reported "
            "FROM outcomes WHERE id = ?",
            change, is_new, outcome);
  }
}

std::size_t take_back_outcomes(Database& database, RowId change) {
  if (Query later(database,
                  "SELECT exam_id, id FROM imported_outcomes AS own JOIN imported_outcomes AS other USING (outcome_id) "
                  "JOIN changes ON id = other.change_id WHERE own.change_id = ?1 AND id > ?1 ORDER BY id DESC",
                  change);
      later.next()) {
    refuse_undo("one of its results", require_change(database, later.get<RowId>(0), later.get<RowId>(1)));
  }
  const int restored = execute(database,
                               "UPDATE outcomes SET (passed, taken_at, prior_forecast, self_reported) = "
                               "(old.passed, old.taken_at, old.prior_forecast, old.self_reported) "
                               "FROM imported_outcomes AS old WHERE outcome_id = id AND change_id = ? "
                               "AND old.passed IS NOT NULL",
                               change);
  const int removed = execute(database,
                              "DELETE FROM outcomes WHERE id IN "
                              "(SELECT outcome_id FROM imported_outcomes WHERE change_id = ? AND passed IS NULL)",
                              change);
  execute(database, "DELETE FROM imported_outcomes WHERE change_id = ?", change);
  return static_cast<std::size_t>(restored) + static_cast<std::size_t>(removed);
}

std::size_t take_back_forecasts(Database& database, RowId exam, RowId change) {
  const std::vector<RowId> runs =
      select_rows(database, "SELECT id FROM forecast_runs WHERE exam_id = ? AND change_id = ?", exam, change);
  return static_cast<std::size_t>(delete_all_with_dependents(database, "forecast_runs", runs)["forecasts"]);
}

std::size_t take_back_groups(Database& database, RowId change) {
  const int restored = execute(database,
                               "UPDATE learners SET group_name = old_group FROM imported_learners "
                               "WHERE change_id = ? AND learner_id = id AND old_group IS NOT NULL "
                               "AND group_name = new_group",
                               change);
  execute(database, "DELETE FROM imported_learners WHERE change_id = ? AND old_group IS NOT NULL", change);
  return static_cast<std::size_t>(restored);
}

LearnersTakenBack take_back_learners(Database& database, RowId exam, RowId change) {
  LearnersTakenBack counts;
  std::vector<RowId> going;
  for (Query query(database,
                   fmt::format("SELECT learners.id, max(changes.id = ?2), {} FROM changes "
                               "CROSS JOIN imported_learners ON imported_learners.change_id = changes.id "
                               "CROSS JOIN learners ON learners.id = imported_learners.learner_id "
                               "WHERE changes.exam_id = ?1 AND (changes.id = ?2 OR undone_at IS NOT NULL) "
                               "AND old_group IS NULL GROUP BY learners.id",
                               has_nothing_of_their_own(database)),
                   exam, change);
       query.next();) {
    if (query.get<bool>(2)) {
      going.push_back(query.get<RowId>(0));
    } else if (query.get<bool>(1)) {
      ++counts.kept;
    }
  }
  delete_all_with_dependents(database, "learners", going);
  counts.removed = going.size();
  return counts;
}

}  // namespace ogive::data
