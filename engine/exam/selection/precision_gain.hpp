#pragma once

#include <cmath>

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The posterior's precision after the answer, 1 / E[variance], less its precision now.
///
/// An answer is expected to remove the share r = Cov(theta, P)^2 / (p (1 - p) Var(theta)) of the variance, where p is
/// the posterior mean of P. That raises the precision by r / (1 - r) of itself.
[[nodiscard]] inline Merit expected_precision_gain(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const irt::GridDistribution& posterior = ability.grid();
  const auto merit = [&curves = ability.table(), variance = std::pow(posterior.sd(), 2),
                      weights = weighted_power(posterior, 0.0, 0),
                      offsets = weighted_power(posterior, posterior.mean(), 1)](data::ItemIndex item) {
    const irt::Curve& curve = curves.probabilities(item).front();
    const double right = strictly_a_chance(dot(weights, curve));
    const double covariance = dot(offsets, curve);
    const double removed = strictly_a_chance(covariance * covariance / (right * (1.0 - right) * variance));
    return removed / (1.0 - removed) / variance;
  };
  return {.of = merit, .reads = chances_in(ability.table())};
}

}  // namespace ogive::engine
