#include "ogive/irt/population.hpp"

#include <cmath>

#include "ogive/irt/item_model.hpp"

namespace ogive::irt {

double logistic_normal_mean(double mean, double sd) {
  // This is P(L < Z) for L logistic and Z normal. Integrating over the narrower one keeps the integrand smooth.
  static const GridDistribution normal = normal_grid({}, 31);
  static const std::vector<double> thresholds = even_nodes(-20.0, 20.0, 51);
  static const GridDistribution logistic_distribution =
      from_log_weights(thresholds, values_at(thresholds, [](double x) { return log_logistic(x) + log_logistic(-x); }));
  sd = std::abs(sd);
  if (sd <= 2.0) {
    return normal.expectation([&](double z) { return logistic(mean + sd * z); });
  }
  return logistic_distribution.expectation([&](double threshold) { return normal_tail((threshold - mean) / sd); });
}

double share_right(const Item& item, const Normal& population) {
  return logistic_model.share_right(known(item), {item.a * (population.mean - item.b), item.a * population.sd});
}

Range share_right(const ItemPosterior& item, const Normal& population) {
  // The share depends on the parameters almost only through centre / sqrt(1 + k spread^2); the delta method gives the
  // doubt about that ratio, here expressed as doubt about the centre.
  const double centre = item.slope * population.mean + item.intercept;
  const double spread = item.slope * population.sd;
  const double trade =
      kLogisticFlattening * centre * spread * population.sd / (1.0 + kLogisticFlattening * spread * spread);
  const double doubt = std::sqrt(log_odds_variance(item, population.mean - trade));
  const auto share = [&](double mean, double sd) {
    return std::min(1.0, model_of(item).share_right(item, {mean, sd}));
  };
  const double low = share(centre - kZ90 * doubt, spread);
  const double high = share(centre + kZ90 * doubt, spread);
  return {.value = std::clamp(share(centre, std::hypot(spread, doubt)), std::min(low, high), high),
          .low = low,
          .high = high};
}

double chance_right(const ItemPosterior& item, const GridDistribution& ability) {
  constexpr double kNegligibleWeight = 1e-9;  // Most nodes, once a learner has a few answers.
  double chance = 0.0;
  for (std::size_t node = 0; node < ability.nodes.size(); ++node) {
    if (ability.weights[node] > kNegligibleWeight) {
      chance += ability.weights[node] * model_of(item).probability(item, ability.nodes[node], 1);
    }
  }
  return std::min(1.0, chance);
}

}  // namespace ogive::irt
