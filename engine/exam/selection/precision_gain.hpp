#pragma once

#include <cmath>

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The posterior's precision after the answer, 1 / E[variance], less its precision now.
///
/// An answer is expected to remove the share r = sum of Cov(theta, P)^2 / (p Var(theta)) of the variance, where P is
/// the curve of an outcome and p its posterior mean. That raises the precision by r / (1 - r) of itself.
[[nodiscard]] inline Merit expected_precision_gain(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const irt::GridDistribution& posterior = ability.grid();
  const auto explained_by = [&curves = ability.table(), weights = weighted_power(posterior, 0.0, 0),
                             offsets = weighted_power(posterior, posterior.mean(), 1)](data::ItemIndex item) {
    double explained = 0.0;
    double chances = 0.0;
    double covariances = 0.0;
    for (const irt::Curve& curve : curves.probabilities(item)) {
      const double chance = strictly_a_chance(dot(weights, curve));
      const double covariance = dot(offsets, curve);
      explained += covariance * covariance / chance;
      chances += chance;
      covariances += covariance;
    }
    return explained +
           covariances * covariances / strictly_a_chance(1.0 - chances);  // The outcome that is left, if any.
  };
  const auto merit = [explained_by, variance = std::pow(posterior.sd(), 2)](data::ItemIndex item) {
    const double removed = strictly_a_chance(explained_by(item) / variance);
    return removed / (1.0 - removed) / variance;
  };
  return {.of = merit, .reads = chances_in(ability.table()), .order = explained_by};
}

}  // namespace ogive::engine
