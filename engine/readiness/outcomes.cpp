#include "ogive/engine/readiness/outcomes.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/engine/learners/sittings.hpp"

namespace ogive::engine {
namespace {

bool is_up_to_date(const data::QuotedForecast& quoted, const History& history) {
  return std::cmp_less_equal(std::ranges::count(history.attempts, Label::first_sight, &Attempt::label),
                             quoted.answers) &&
         std::ranges::none_of(history.attempts,
                              [&](const Attempt& attempt) { return attempt.time > quoted.created_at; });
}

}  // namespace

std::optional<data::Time> moment_of(const data::StoredOutcome& outcome) {
  return outcome.taken_at && outcome.imported_at ? std::min(outcome.taken_at, outcome.imported_at)
                                                 : std::max(outcome.taken_at, outcome.imported_at);
}

bool is_about_same_day(data::Time one, data::Time other) { return std::abs(one - other) < 2 * data::kSecondsPerDay; }

PastForecasts::PastForecasts(const Exam& exam)
    : exam_(exam),
      bank_(exam.bank()),
      histories_(exam, *bank_),
      calibrations_(data::list_calibrations(exam.database(), exam.row())) {}

std::optional<double> PastForecasts::before(const data::StoredOutcome& outcome) {
  const std::optional<data::Time> moment = moment_of(outcome);
  const History history = histories_.read_before(outcome);
  const std::optional<data::QuotedForecast> quoted = data::last_forecast(exam_.database(), outcome.learner, moment);
  if (quoted && is_up_to_date(*quoted, history)) {
    const bool judged = quoted->verdict != analytics::name_of(analytics::Verdict::too_early);
    return judged ? std::optional(quoted->pass_probability) : std::nullopt;
  }
  if (calibrations_.empty()) {
    return std::nullopt;
  }
  // The calibration of that moment. Without one the active one serves, but not what it has learned from results.
  const bool is_new = outcome.row == 0;
  const auto later = std::ranges::find_if(calibrations_, [&](const data::CalibrationSummary& one) {
    return one.created_at > moment || (!is_new && one.created_at >= outcome.imported_at && one.real_results > 0);
  });
  const bool hindsight = later == calibrations_.begin();
  const std::optional<int> number =
      hindsight || later == calibrations_.end() ? std::nullopt : std::optional(std::prev(later)->number);
  std::shared_ptr<const Forecaster>& forecaster = forecasters_[number];
  if (!forecaster) {
    forecaster = exam_.derived<Forecaster>(number);
  }

  const analytics::Forecast forecast =
      analytics::forecast_exam(analytics::Belief(forecaster->model(), counted_answers(history), moment),
                               hindsight ? std::optional(irt::Normal{.sd = 0.0}) : std::nullopt);
  return forecast.verdict == analytics::Verdict::too_early ? std::nullopt : std::optional(forecast.pass_probability);
}

ForecastCheck check_forecasts(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  PastForecasts forecasts(exam);
  std::vector<data::ExamResult> results;
  std::size_t self_reported = 0;
  for (const data::StoredOutcome& outcome : data::load_outcomes(exam.database(), exam.row(), group)) {
    results.push_back({outcome.passed, outcome.prior_forecast ? outcome.prior_forecast : forecasts.before(outcome)});
    self_reported += outcome.self_reported ? 1 : 0;
  }
  return {analytics::track_record(results), self_reported};
}

}  // namespace ogive::engine
