#include "ogive/data/store/learners/outcomes.hpp"

#include "ogive/data/store/imports/imported_rows.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

namespace {

template <typename... Values>
std::vector<StoredOutcome> select_outcomes(Database& database, const std::string& condition, const Values&... values) {
  std::vector<StoredOutcome> outcomes;
  Query query(database,
              "SELECT outcomes.id, learner_id, passed, taken_at, prior_forecast, imported_at, responses_before, "
              "self_reported FROM outcomes JOIN learners ON learners.id = learner_id WHERE " +
                  condition + " ORDER BY outcomes.id",
              values...);
  while (query.next()) {
    StoredOutcome& one = outcomes.emplace_back();
    query.read(one.row, one.learner, one.passed, one.taken_at, one.prior_forecast, one.imported_at,
               one.responses_before, one.self_reported);
  }
  return outcomes;
}

}  // namespace

std::vector<StoredOutcome> load_outcomes(Database& database, RowId exam, std::string_view group) {
  return select_outcomes(database, "exam_id = ? AND NOT guest AND ? IN ('', group_name)", exam, group);
}

std::vector<StoredOutcome> load_outcomes_of(Database& database, RowId learner) {
  return select_outcomes(database, "learner_id = ?", learner);
}

void save_outcome(Database& database, StoredOutcome& outcome) {
  const bool is_new = outcome.row == 0;
  if (!is_new) {
    note_imported_outcome(database, outcome.row, false);
  }
  const RowId added = insert(database,
                             "INSERT INTO outcomes (id, learner_id, passed, taken_at, prior_forecast, imported_at, "
                             "responses_before, self_reported) VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
                             "ON CONFLICT DO UPDATE SET (learner_id, passed, taken_at, prior_forecast, imported_at, "
                             "responses_before, self_reported) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                             outcome.row, outcome.learner, outcome.passed, outcome.taken_at, outcome.prior_forecast,
                             outcome.imported_at, outcome.responses_before, outcome.self_reported);
  if (is_new) {
    outcome.row = added;
    note_imported_outcome(database, added, true);
  }
}

std::optional<QuotedForecast> last_forecast(Database& database, RowId learner, std::optional<Time> time) {
  Query query(database,
              "SELECT created_at, answers, pass_probability, verdict FROM forecasts "
              "JOIN forecast_runs ON forecast_runs.id = run_id WHERE learner_id = ? "
              "AND created_at <= coalesce(?, created_at) ORDER BY created_at DESC, forecasts.id DESC LIMIT 1",
              learner, time);
  if (!query.next()) {
    return std::nullopt;
  }
  QuotedForecast forecast;
  query.read(forecast.created_at, forecast.answers, forecast.pass_probability, forecast.verdict);
  return forecast;
}

}  // namespace ogive::data
