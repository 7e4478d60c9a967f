#include "ogive/irt/model.hpp"

#include "ogive/irt/item_model.hpp"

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

double probability(const ItemPosterior& item, double theta) { return model_of(item).probability(item, theta, 1); }

double log_probability(const ItemPosterior& item, double theta, bool correct) {
  return model_of(item).log_probability(item, theta, correct ? 1 : 0);
}

double information(const ItemPosterior& item, double theta) {
  double result = 0.0;
  model_of(item).curves(item, {&theta, 1}, {.information = {&result, 1}});
  return result;
}

}  // namespace ogive::irt
