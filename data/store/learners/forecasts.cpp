#include "ogive/data/store/learners/forecasts.hpp"

#include <cmath>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

RowId save_forecast_run(Database& database, const ForecastRun& run) {
  const std::string names = nlohmann::json(run.domains).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return insert(database,
                "INSERT INTO forecast_runs (exam_id, created_at, calibration, imported_calibration, questions, "
                "pass_mark_low, pass_mark_high, domains, change_id) "
                "VALUES (?, ?, iif(?3, NULL, ?4), iif(?3, ?4, NULL), ?, ?, ?, ?, nullif(?, 0))",
                run.exam, run.created_at, run.imported, run.calibration, run.questions, run.pass_mark.low,
                run.pass_mark.high, names, open_change(database));
}

std::string packed_domain_scores(const std::vector<StoredScore>& domains) {
  const auto ten_thousandths = [](double share) { return static_cast<unsigned>(std::lrint(1e4 * share)); };
  fmt::memory_buffer text;
  text.push_back('[');
  for (const StoredScore& score : domains) {
    if (text.size() > 1) {
      text.push_back(',');
    }
    fmt::format_to(fmt::appender(text), FMT_COMPILE("[{},{},{},{}]"), score.answers, ten_thousandths(score.expected),
                   ten_thousandths(score.low), ten_thousandths(score.high));
  }
  text.push_back(']');
  return fmt::to_string(text);
}

std::vector<StoredScore> unpacked_domain_scores(const std::string& packed) {
  std::vector<StoredScore> domains;
  for (const nlohmann::json& entry : nlohmann::json::parse(packed)) {
    const auto share = [&](std::size_t at) { return entry.at(at).get<double>() / 1e4; };
    domains.push_back(
        {.answers = entry.at(0).get<std::size_t>(), .expected = share(1), .low = share(2), .high = share(3)});
  }
  return domains;
}

}  // namespace

void save_forecasts(Database& database, const ForecastRun& run, std::size_t count,
                    const std::function<void(std::size_t, StoredForecast&)>& fill) {
  const RowId run_row = save_forecast_run(database, run);
  Query add(database,
            "INSERT INTO forecasts (run_id, learner_id, answers, ability, ability_se, pass_probability, "
            "expected_score, score_low, score_high, verdict, domains) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  StoredForecast forecast;
  for (std::size_t number = 0; number < count; ++number) {
    fill(number, forecast);
    add.bind(run_row, forecast.learner, forecast.score.answers, forecast.ability, forecast.ability_se,
             forecast.pass_probability, forecast.score.expected, forecast.score.low, forecast.score.high,
             forecast.verdict, packed_domain_scores(forecast.domains));
    add.run();
  }
}

ForecastChances load_forecast_chances(Database& database, RowId learner) {
  ForecastChances chances;
  Query query(
      database,
      "SELECT created_at, coalesce(calibration, imported_calibration), answers, pass_probability "
      "FROM forecasts JOIN forecast_runs ON forecast_runs.id = run_id WHERE learner_id = ? ORDER BY forecasts.id",
      learner);
  while (query.next()) {
    chances.emplace(std::tuple(query.get<Time>(0), query.get<int>(1), query.get<std::size_t>(2)), query.get<double>(3));
  }
  return chances;
}

void for_each_forecast(Database& database, RowId exam, const std::function<void(const ReadinessRow&)>& visit) {
  Query query(database,
              "SELECT name, created_at, coalesce(calibration, imported_calibration), verdict, pass_probability, "
              "answers, expected_score, score_low, score_high, ability, ability_se, questions, pass_mark_low, "
              "pass_mark_high, runs.domains, forecasts.domains FROM forecasts "
              "JOIN forecast_runs AS runs ON runs.id = run_id JOIN learners ON learners.id = learner_id "
              "WHERE runs.exam_id = ? ORDER BY created_at, forecasts.id",
              exam);
  ReadinessRow row;
  std::string names;
  std::string scores;
  while (query.next()) {
    query.read(row.learner, row.created_at, row.calibration, row.verdict, row.pass_probability, row.score.answers,
               row.score.expected, row.score.low, row.score.high, row.ability, row.ability_se, row.questions,
               row.pass_mark.low, row.pass_mark.high, names, scores);
    row.domain_names = nlohmann::json::parse(names).get<std::vector<std::string>>();
    row.domain_scores = unpacked_domain_scores(scores);
    visit(row);
  }
}

}  // namespace ogive::data
