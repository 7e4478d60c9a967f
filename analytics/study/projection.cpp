#include "ogive/analytics/study/projection.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/analytics/readiness/forecast.hpp"

namespace ogive::analytics {
namespace {

/// In levels, at a rate that lies `z` standard deviations above the estimate. Study does no harm.
double gain_from_study(const Growth& growth, double effort, double z) {
  return std::max(0.0, growth.rate.mean + z * growth.rate.sd) * growth.reach(effort);
}

}  // namespace

double pass_probability_with_study(const Belief& belief, const Growth& growth, double effort) {
  const irt::Normal& gap = belief.model().design().exam_gap;
  double chance = 0.0;
  for (std::size_t node = 0; node < kHermiteNodes.size(); ++node) {
    // A stronger learner is the same as an easier exam.
    const irt::Normal easier{.mean = gap.mean - gain_from_study(growth, effort, kHermiteNodes[node]), .sd = gap.sd};
    chance += kHermiteWeights[node] * forecast_exam(belief, easier).pass_probability;
  }
  return chance;
}

irt::Range project_pass_probability(const Belief& belief, const Growth& growth, double effort) {
  const ExamModel& model = belief.model();
  const irt::Normal level = belief.levels().back();
  const double level_sd = std::hypot(level.sd, model.design().exam_gap.sd);
  const double gain = gain_from_study(growth, effort, 0.0);
  // Each side has its own doubt about the gain, since that cannot fall below 0.
  const auto at = [&](double z) {
    const double then =
        level.mean + gain + std::copysign(std::hypot(z * level_sd, gain_from_study(growth, effort, z) - gain), z);
    return std::clamp(model.pass_probability_at(model.ability_at({.mean = then}).mean), 0.001, 0.999);
  };
  const double chance = pass_probability_with_study(belief, growth, effort);
  return {.value = chance, .low = std::min(chance, at(-irt::kZ90)), .high = std::max(chance, at(irt::kZ90))};
}

}  // namespace ogive::analytics
