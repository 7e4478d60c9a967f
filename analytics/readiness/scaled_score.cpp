#include "ogive/analytics/readiness/scaled_score.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ogive/analytics/readiness/score_distribution.hpp"

namespace ogive::analytics {
namespace {

/// The least power of ten that makes the scale's own numbers whole, and gives it enough steps.
double steps_per_unit(const data::VendorScale& scale) {
  constexpr double kFewestSteps = 30.0;
  constexpr double kFinest = 1e6;
  double steps = 1.0;
  const auto is_whole = [&steps](double value) { return std::abs(value * steps - std::round(value * steps)) < 1e-6; };
  while (steps < kFinest && ((scale.max - scale.min) * steps < kFewestSteps ||
                             !std::ranges::all_of(std::array{scale.min, scale.pass, scale.max}, is_whole))) {
    steps *= 10.0;
  }
  return steps;
}

}  // namespace

double scaled_score(const data::VendorScale& scale, const PassRule& rule, double points, double max_points) {
  const double share = points / max_points;
  const double mark = middle_mark(rule);
  const double steps = steps_per_unit(scale);
  const auto in_steps = [steps](double value) { return std::round(value * steps) + 0.0; };  // The sum is never -0.
  if (!is_pass(rule, points, max_points)) {
    const double below = std::min(in_steps(std::lerp(scale.min, scale.pass, share / mark)), in_steps(scale.pass) - 1.0);
    return std::max(scale.min, below / steps);
  }
  const double beyond = mark < 1.0 ? (share - mark) / (1.0 - mark) : 1.0;
  return std::clamp(in_steps(std::lerp(scale.pass, scale.max, beyond)) / steps, scale.pass, scale.max);
}

std::optional<irt::Range> scaled_forecast(const Readiness& readiness) {
  const Assumptions& assumptions = *readiness.assumptions;
  if (!assumptions.scale) {
    return std::nullopt;
  }
  const auto scaled = [&](double share) { return scaled_score(*assumptions.scale, assumptions.rule, share); };
  const irt::Range& score = readiness.forecast.score;
  return irt::Range{.value = scaled(score.value), .low = scaled(score.low), .high = scaled(score.high)};
}

}  // namespace ogive::analytics
