#include "ogive/data/store/forecasts.hpp"

#include <cmath>

#include <fmt/compile.h>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

RowId save_forecast_run(Database& database, const ForecastRun& run) {
  std::string names = "[]";
  for (const std::string& domain : run.domains) {
    names = select_value<std::string>(database, "SELECT json_insert(?, '$[#]', ?)", names, domain).value_or(names);
  }
  return insert(database,
                "INSERT INTO forecast_runs (exam_id, created_at, calibration, questions, pass_mark_low, "
                "pass_mark_high, domains) VALUES (?, ?, ?, ?, ?, ?, ?)",
                run.exam, run.created_at, run.calibration, run.questions, run.pass_mark.low, run.pass_mark.high, names);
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

}  // namespace ogive::data
