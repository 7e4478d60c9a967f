#pragma once

#include <cmath>

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The expected fall in the posterior's variance, with the outcomes weighted by P(right) at the EAP, as in catR.
[[nodiscard]] inline Merit expected_variance_reduction(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const irt::GridDistribution& posterior = ability.grid();
  const double mean = posterior.mean();
  const auto merit = [&curves = ability.table(), mean, variance = std::pow(posterior.sd(), 2),
                      weights = weighted_power(posterior, mean, 0), offsets = weighted_power(posterior, mean, 1),
                      squares = weighted_power(posterior, mean, 2)](data::ItemIndex item) {
    const irt::Curve& curve = curves.probabilities(item).front();
    const double right = strictly_a_chance(dot(weights, curve));
    const double shift = dot(offsets, curve);
    const double spread = dot(squares, curve);
    const double if_right = spread / right - std::pow(shift / right, 2);
    const double if_wrong = (variance - spread) / (1.0 - right) - std::pow(shift / (1.0 - right), 2);
    const double at_mean = irt::probability(curves.items()[item], mean);
    return variance - (at_mean * if_right + (1.0 - at_mean) * if_wrong);
  };
  return {.of = merit, .reads = chances_in(ability.table())};
}

}  // namespace ogive::engine
