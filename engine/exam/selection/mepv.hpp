#pragma once

#include <array>
#include <cmath>

#include "ogive/engine/exam/selection/merit.hpp"
#include "ogive/irt/item_model.hpp"

namespace ogive::engine {

/// The expected fall in the posterior's variance, with the outcomes weighted by their chances at the EAP, as in catR.
[[nodiscard]] inline Merit expected_variance_reduction(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const irt::GridDistribution& posterior = ability.grid();
  const double mean = posterior.mean();
  const auto merit = [&curves = ability.table(), mean, variance = std::pow(posterior.sd(), 2),
                      weights = weighted_power(posterior, mean, 0), offsets = weighted_power(posterior, mean, 1),
                      squares = weighted_power(posterior, mean, 2)](data::ItemIndex item) {
    const irt::ItemPosterior& parameters = curves.items()[item];
    const auto variance_after = [](double chance, double shift, double spread) {
      return spread / chance - std::pow(shift / chance, 2);
    };
    double expected = 0.0;
    std::array left{1.0, 0.0, variance, 1.0};  // Of the three moments and the chance at the EAP: that of outcome 0.
    for (std::size_t outcome = 0; const irt::Curve& curve : curves.probabilities(item)) {
      const std::array<double, 4> own{strictly_a_chance(dot(weights, curve)), dot(offsets, curve), dot(squares, curve),
                                      irt::model_of(parameters).probability(parameters, mean, ++outcome)};
      expected += own[3] * variance_after(own[0], own[1], own[2]);
      std::ranges::transform(left, own, left.begin(), std::minus());
    }
    return variance - (expected + left[3] * variance_after(strictly_a_chance(left[0]), left[1], left[2]));
  };
  return {.of = merit, .reads = chances_in(ability.table())};
}

}  // namespace ogive::engine
