#include "ogive/engine/exam/stopping.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {
namespace {

double certainty_of_outcome(const Forecaster& forecaster, std::span<const irt::Response> responses) {
  const analytics::CountedAnswers counted{.answers = {responses.begin(), responses.end()},
                                          .sittings = {{.answers = responses.size()}}};
  const double pass = analytics::forecast_exam(forecaster.model(), forecaster.variation(), counted).pass_probability;
  return std::max(pass, 1.0 - pass);
}

}  // namespace

std::optional<data::StopReason> reason_to_stop(const data::SessionRules& rules, int scored,
                                               const AbilityTracker& ability, const Forecaster* forecaster) {
  if (scored >= rules.min_length) {
    if (rules.confidence && certainty_of_outcome(*forecaster, ability.responses()) >= *rules.confidence) {
      return data::StopReason::decision;
    }
    if (rules.precision && ability.estimate().se <= *rules.precision) {
      return data::StopReason::precision;
    }
  }
  return scored >= rules.max_length ? std::optional(data::StopReason::length) : std::nullopt;
}

bool is_pass(const data::Blueprint& blueprint, int right, int questions) {
  return right >= analytics::PassRule{.questions = questions}.needed(middle_mark(analytics::pass_rule_of(blueprint)));
}

std::optional<data::Time> deadline_of(const data::Session& session) {
  if (!session.rules.minutes) {
    return std::nullopt;
  }
  return session.started_at + std::max<data::Time>(1, std::llround(60.0 * *session.rules.minutes));
}

}  // namespace ogive::engine
