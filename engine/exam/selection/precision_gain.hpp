#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The variance of ability that an item's answer is expected to remove: the sum of Cov(theta, P)^2 / p, where P is the
/// curve of an outcome and p its posterior mean.
class ExplainedVariance {
 public:
  explicit ExplainedVariance(const irt::Posterior& ability)
      : curves_(ability.table()),
        weights_(weighted_power(ability.grid(), 0.0, 0)),
        offsets_(weighted_power(ability.grid(), ability.grid().mean(), 1)) {}

  double operator()(data::ItemIndex item) const {
    return total(item, [this](const irt::Curve& curve) { return moments_of(curve); });
  }

  /// The same for many. All the sums come first, because divisions between them would hold the processor up.
  std::vector<double> operator()(std::span<const data::ItemIndex> items) const {
    std::vector<Moments> moments;
    moments.reserve(items.size());
    for (std::size_t number = 0; number < items.size(); ++number) {
      prefetch(curves_.probabilities(items[std::min(number + kFetchedAhead, items.size() - 1)]).front());
      for (const irt::Curve& curve : curves_.probabilities(items[number])) {
        moments.push_back(moments_of(curve));
      }
    }
    std::vector<double> totals(items.size());
    auto next = moments.begin();
    for (std::size_t number = 0; number < items.size(); ++number) {
      totals[number] = total(items[number], [&next](const irt::Curve& /*curve*/) { return *next++; });
    }
    return totals;
  }

 private:
  struct Moments {
    float chance = 0.0F;
    float covariance = 0.0F;
  };

  [[nodiscard]] Moments moments_of(const irt::Curve& curve) const {
    return {dot(weights_, curve), dot(offsets_, curve)};
  }

  template <typename MomentsOf>
  [[nodiscard]] double total(data::ItemIndex item, const MomentsOf& moments_for) const {
    double explained = 0.0;
    double chances = 0.0;
    double covariances = 0.0;
    for (const irt::Curve& curve : curves_.probabilities(item)) {
      const Moments moments = moments_for(curve);
      const double chance = strictly_a_chance(moments.chance);
      const double covariance = moments.covariance;
      explained += covariance * covariance / chance;
      chances += chance;
      covariances += covariance;
    }
    return explained +
           covariances * covariances / strictly_a_chance(1.0 - chances);  // The outcome that is left, if any.
  }

  const irt::OutcomeTable& curves_;
  irt::Curve weights_;
  irt::Curve offsets_;
};

/// The posterior's precision after the answer, 1 / E[variance], less its precision now. An answer that removes the
/// share r of the variance raises the precision by r / (1 - r) of itself.
[[nodiscard]] inline Merit expected_precision_gain(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const ExplainedVariance explained(ability);
  const auto merit = [explained, variance = std::pow(ability.grid().sd(), 2)](data::ItemIndex item) {
    const double removed = strictly_a_chance(explained(item) / variance);
    return removed / (1.0 - removed) / variance;
  };
  return {.of = merit, .order = explained};
}

}  // namespace ogive::engine
