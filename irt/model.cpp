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
  const ItemModel& model = model_of(item);
  if (!correct && !item.shape.empty() && model.top_score(item) > 1) {
    return std::log1p(-std::min(model.probability(item, theta, 1), 1.0 - 1e-15));
  }
  return model.log_probability(item, theta, correct ? 1 : 0);
}

double expected_share(const ItemPosterior& item, double theta) {
  const ItemModel& model = model_of(item);
  const std::size_t top = model.top_score(item);
  double score = 0.0;
  for (std::size_t outcome = 1; outcome <= top; ++outcome) {
    score += static_cast<double>(score_of_outcome(outcome, top)) * model.probability(item, theta, outcome);
  }
  return score / static_cast<double>(top);
}

double information(const ItemPosterior& item, double theta) {
  double result = 0.0;
  model_of(item).curves(item, {&theta, 1}, {.information = {&result, 1}});
  return result;
}

}  // namespace ogive::irt
