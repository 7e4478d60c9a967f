#include "ogive/data/store/learners/outcomes.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<StoredOutcome> load_outcomes(Database& database, RowId learner, std::optional<Time> time) {
  std::vector<StoredOutcome> outcomes;
  Query query(database,
              "SELECT id, passed, prior_forecast FROM outcomes WHERE learner_id = ? AND taken_at IS ? ORDER BY id",
              learner, time);
  while (query.next()) {
    StoredOutcome& outcome = outcomes.emplace_back();
    query.read(outcome.row, outcome.passed, outcome.prior_forecast);
  }
  return outcomes;
}

std::optional<double> last_forecast(Database& database, RowId learner, std::optional<Time> time) {
  return select_value<double>(database,
                              "SELECT pass_probability FROM forecasts JOIN forecast_runs ON forecast_runs.id = run_id "
                              "WHERE learner_id = ? AND created_at <= coalesce(?, created_at) "
                              "ORDER BY created_at DESC, forecasts.id DESC LIMIT 1",
                              learner, time);
}

void add_outcome(Database& database, RowId learner, bool passed, std::optional<Time> time,
                 std::optional<double> prior_forecast) {
  execute(database, "INSERT INTO outcomes (learner_id, passed, taken_at, prior_forecast) VALUES (?, ?, ?, ?)", learner,
          passed, time, prior_forecast);
}

void correct_outcome(Database& database, const StoredOutcome& outcome) {
  execute(database, "UPDATE outcomes SET passed = ?, prior_forecast = ? WHERE id = ?", outcome.passed,
          outcome.prior_forecast, outcome.row);
}

std::vector<ExamResult> load_exam_results(Database& database, RowId exam, std::string_view group) {
  std::vector<ExamResult> results;
  Query query(database,
              "SELECT passed, prior_forecast FROM outcomes JOIN learners ON learners.id = outcomes.learner_id "
              "WHERE learners.exam_id = ? AND ? IN ('', group_name) ORDER BY outcomes.id",
              exam, group);
  while (query.next()) {
    ExamResult& result = results.emplace_back();
    query.read(result.passed, result.forecast);
  }
  return results;
}

}  // namespace ogive::data
