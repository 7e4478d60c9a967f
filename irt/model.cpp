#include "ogive/irt/model.hpp"

namespace ogive::irt {

Item point_estimate(const ItemPosterior& item) {
  constexpr double kFlattestSlope = 1e-6;
  const double slope = std::abs(item.slope) < kFlattestSlope ? std::copysign(kFlattestSlope, item.slope) : item.slope;
  return {.a = slope, .b = -item.intercept / slope, .c = item.guessing};
}

double difficulty_se(const ItemPosterior& item) {
  const Item centre = point_estimate(item);
  return std::sqrt(log_odds_variance(item, centre.b)) / std::abs(centre.a);
}

double log_probability(const ItemPosterior& item, double theta, bool correct) {
  const double z = averaged_log_odds(item, theta);
  if (item.guessing == 0.0) {
    return log_logistic(correct ? z : -z);
  }
  return correct ? std::log(item.guessing + (1.0 - item.guessing) * logistic(z))
                 : std::log1p(-item.guessing) + log_logistic(-z);
}

double information(const ItemPosterior& item, double theta) {
  const double spread = 1.0 + kLogisticFlattening * log_odds_variance(item, theta);
  const double centre = item.slope * theta + item.intercept;
  const double half_spread_slope = kLogisticFlattening * (item.slope_variance * theta + item.covariance);
  const double root = std::sqrt(spread);
  const double steepness = (item.slope - centre * half_spread_slope / spread) / root;

  const double knows = logistic(centre / root);
  const double right = item.guessing + (1.0 - item.guessing) * knows;
  if (right == 0.0) {
    return 0.0;
  }
  return steepness * steepness * (1.0 - item.guessing) * logistic(-centre / root) * knows * (knows / right);
}

}  // namespace ogive::irt
