#include "ogive/data/store/outcomes.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<StoredOutcome> load_outcomes(Database& database, RowId learner, std::optional<Time> time) {
  std::vector<StoredOutcome> outcomes;
  Query query(database, "SELECT id, passed FROM outcomes WHERE learner_id = ? AND taken_at IS ? ORDER BY id", learner,
              time);
  while (query.next()) {
    StoredOutcome& outcome = outcomes.emplace_back();
    query.read(outcome.row, outcome.passed);
  }
  return outcomes;
}

void add_outcome(Database& database, RowId learner, bool passed, std::optional<Time> time) {
  execute(database,
          "INSERT INTO outcomes (learner_id, passed, taken_at, newest_forecast) "
          "SELECT ?1, ?2, ?3, coalesce(max(id), 0) FROM forecasts WHERE learner_id = ?1",
          learner, passed, time);
}

void correct_outcome(Database& database, RowId outcome, bool passed) {
  execute(database, "UPDATE outcomes SET passed = ? WHERE id = ?", passed, outcome);
}

std::vector<ForecastAndOutcome> load_forecasts_and_outcomes(Database& database, RowId exam, std::string_view group) {
  std::vector<ForecastAndOutcome> results;
  Query query(database,
              "SELECT passed, (SELECT pass_probability FROM forecasts JOIN forecast_runs ON forecast_runs.id = run_id "
              "  WHERE forecasts.learner_id = outcomes.learner_id AND forecasts.id <= newest_forecast "
              "    AND (taken_at IS NULL OR created_at <= taken_at) ORDER BY forecasts.id DESC LIMIT 1) "
              "FROM outcomes JOIN learners ON learners.id = outcomes.learner_id "
              "WHERE learners.exam_id = ? AND ? IN ('', group_name) ORDER BY outcomes.id",
              exam, group);
  while (query.next()) {
    ForecastAndOutcome& result = results.emplace_back();
    query.read(result.passed, result.pass_probability);
  }
  return results;
}

}  // namespace ogive::data
