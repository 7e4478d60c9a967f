#include "ogive/analytics/study/growth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ogive/analytics/readiness/moment_matching.hpp"

namespace ogive::analytics {
namespace {

/// The calibration's rates go by sittings, which are taken to be as long as this learner's.
irt::Normal usual_growth_rate(const ExamDesign& design, const CountedAnswers& counted) {
  constexpr irt::Normal kDefault{.mean = 3.6, .sd = 1.8};
  constexpr double kAnswers = 500.0;  // The stretch of study over which the two are matched.
  constexpr double kUsualSitting = 25.0;
  constexpr double kTrustInLogs = 0.75;
  constexpr double kLeastSd = 1.2;
  const LearnerRates& rates = design.rates;
  if (rates.pace_sd == 0.0) {  // No log has shown learners at study.
    return kDefault;
  }
  const double sitting =
      (static_cast<double>(counted.answers.size()) + kUsualSitting) / static_cast<double>(counted.sittings.size() + 1);
  const double sittings =
      kAnswers * (rates.untimed_sitting > 0.0 ? rates.untimed_sitting : 1.0 / std::max(10.0, sitting));
  const double per_topic = design.topics.empty() ? 0.0 : kAnswers / static_cast<double>(design.topics.size());
  const double gain = sittings * rates.sitting_gain + rates.early_gain * std::log1p(kAnswers / 20.0) +
                      rates.topic_gain * std::log1p(per_topic);
  const double reach = Growth().reach(kAnswers);
  return {.mean = std::lerp(kDefault.mean, gain / reach, kTrustInLogs),
          .sd = std::max(kLeastSd, sittings * rates.pace_sd / reach)};
}

/// Study does no harm, so the estimate is cut off at 0. And the weeks ahead may be unlike the learner's past, whose
/// fall may only have been harder material, so the usual rate keeps a share.
irt::Normal rate_ahead(const irt::Normal& past, const irt::Normal& usual) {
  constexpr double kShareOfUsual = 0.15;
  const double z = std::max(-5.0, past.mean / past.sd);
  const double hazard =
      std::exp(-z * z / 2.0) * std::numbers::sqrt2 * std::numbers::inv_sqrtpi / std::erfc(-z / std::numbers::sqrt2);
  const double own = past.sd * (z + hazard);
  const double own_variance = past.sd * past.sd * (1.0 - hazard * (z + hazard));
  const double between = kShareOfUsual * (1.0 - kShareOfUsual) * std::pow(usual.mean - own, 2);
  return {.mean = std::lerp(own, usual.mean, kShareOfUsual),
          .sd = std::sqrt(std::lerp(own_variance, usual.sd * usual.sd, kShareOfUsual) + between)};
}

}  // namespace

double Growth::reach(double more_effort) const {
  constexpr double kEffortToHalve = 2500.0;  // After this much, a question teaches half of what the first did.
  return std::log1p(more_effort / (kEffortToHalve + effort));
}

Growth estimate_growth(const Belief& belief, const CountedAnswers& counted) {
  constexpr std::size_t kLevel = 0;
  constexpr std::size_t kRate = 1;
  constexpr double kWanderPerAnswer = 1e-4;  // A variance.
  constexpr double kMonth = 30.0 * 24.0 * 3600.0;
  const ExamModel& model = belief.model();
  const LearnerRates& rates = model.design().rates;
  const double overall = belief.levels().back().mean;
  const irt::Normal usual = usual_growth_rate(model.design(), counted);
  JointNormal states(2);
  states.mean(kLevel) = rates.start_mean;
  states.covariance(kLevel, kLevel) = rates.start_sd * rates.start_sd;
  states.mean(kRate) = usual.mean;
  states.covariance(kRate, kRate) = usual.sd * usual.sd;

  Growth growth;
  std::optional<std::int64_t> last_time;
  counted.for_each_sitting([&](const Sitting& sitting, const AnswerRun& run) {
    if (sitting.time && last_time) {
      const double months = std::clamp(static_cast<double>(*sitting.time - *last_time) / kMonth, 0.0, 12.0);
      states.covariance(kLevel, kLevel) += months * rates.monthly_sd * rates.monthly_sd;
    }
    last_time = sitting.time;
    for (std::size_t place = 0; place < run.answers.size(); ++place) {
      const irt::Response answer = run.answers[place];
      const bool is_repeat = run.recollection(place).is_repeat();
      if (!is_repeat) {
        // Without the lead, moving from a weak topic to a strong one would look like growth.
        const double level = states.mean(kLevel) + belief.level_at(answer.item()).mean - overall;
        const double variance = states.covariance(kLevel, kLevel);
        const Chance right = chance_of_right(model.central_curves().table.items()[answer.item()], level, variance);
        const Chance given = answer.correct() ? right : Chance{1.0 - right.value, -right.slope, -right.bend};
        states.observe({{.state = kLevel}}, given.pull(), given.precision(variance));
      }
      const double effort = is_repeat ? kRepeatEffort : 1.0;
      states.carry(kRate, growth.reach(effort), 1);
      states.covariance(kLevel, kLevel) += kWanderPerAnswer;
      growth.effort += effort;
    }
  });
  growth.rate = rate_ahead({.mean = states.mean(kRate), .sd = std::sqrt(states.covariance(kRate, kRate))}, usual);
  return growth;
}

}  // namespace ogive::analytics
