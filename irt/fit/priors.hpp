#pragma once

#include <cmath>

#include "ogive/irt/fit/problem.hpp"

namespace ogive::irt::em {

/// A log prior density's first derivative, and minus its second.
struct Pull {
  double gradient = 0.0;
  double precision = 0.0;
};

[[nodiscard]] inline Pull normal_pull(double value, double mean, double sd) {
  return {.gradient = (mean - value) / (sd * sd), .precision = 1.0 / (sd * sd)};
}

// The hyperpriors, which speak until the data do. Without priors they are just strong enough to keep values finite.

/// By the logarithm of the bank's typical slope, or of the population's sd on the anchors' scale. Both centre on 1.
[[nodiscard]] inline Pull log_scale_pull(const Problem& problem, double scale) {
  return normal_pull(std::log(scale), 0.0, problem.hierarchical() ? 0.35 : 3.0);
}
[[nodiscard]] inline Pull population_mean_pull(const Problem& problem, double mean) {
  return normal_pull(mean, 0.0, problem.hierarchical() ? 1.0 : 10.0);
}
[[nodiscard]] inline Pull intercept_mean_pull(double mean) {
  return normal_pull(mean, ItemPrior{}.intercept_mean, 1.0);
}
[[nodiscard]] inline Pull targeting_pull(double rate) { return normal_pull(rate, 0.0, 1.0); }
[[nodiscard]] inline Pull guessing_shift_pull(double shift) { return normal_pull(shift, 0.0, 0.3); }

/// Stands for no prior, and keeps an estimate finite.
inline constexpr double kFlatVariance = 1e4;

/// A learned spread starts as if this many items had shown its default value, so it cannot collapse.
inline constexpr double kPriorItems = 6.0;

}  // namespace ogive::irt::em
