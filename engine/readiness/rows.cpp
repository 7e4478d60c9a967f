#include "ogive/engine/readiness/rows.hpp"

#include "ogive/data/store/events.hpp"
#include "ogive/data/store/learners/forecasts.hpp"

namespace ogive::engine {

namespace {

data::StoredScore stored_score(std::size_t answers, const irt::Range& score) {
  return {.answers = answers, .expected = score.value, .low = score.low, .high = score.high};
}

}  // namespace

void store_readiness(const Exam& exam, std::span<const data::Learner> learners,
                     std::span<const analytics::Readiness> results) {
  const analytics::Assumptions& assumptions = *results.front().assumptions;
  data::ForecastRun run{.exam = exam.row(),
                        .created_at = results.front().created_at,
                        .calibration = assumptions.calibration,
                        .questions = assumptions.rule.questions,
                        .pass_mark = {.low = assumptions.rule.mark_low, .high = assumptions.rule.mark_high}};
  for (const analytics::ExamDomain& domain : assumptions.domains) {
    run.domains.push_back(domain.name);
  }
  data::save_forecasts(exam.database(), run, results.size(), [&](std::size_t number, data::StoredForecast& stored) {
    const analytics::Forecast& forecast = results[number].forecast;
    stored.learner = learners[number].row;
    stored.ability = forecast.ability;
    stored.ability_se = forecast.ability_se;
    stored.pass_probability = forecast.pass_probability;
    stored.verdict = analytics::name_of(forecast.verdict);
    stored.score = stored_score(forecast.answers, forecast.score);
    stored.domains.clear();
    for (const analytics::DomainForecast& domain : forecast.domains) {
      stored.domains.push_back(stored_score(domain.answers, domain.score));
    }
  });
  data::add_verdict_events(exam.database(), results.size());
}

}  // namespace ogive::engine
