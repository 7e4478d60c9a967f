#include "ogive/irt/linking.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/check.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/learner_sample.hpp"

namespace ogive::irt {

ItemPosterior ScaleChange::operator()(const ItemPosterior& item) const {
  const double origin = -shift / stretch;  // The ability that becomes 0.
  ItemPosterior moved{.slope = item.slope / stretch,
                      .intercept = item.intercept + item.slope * origin,
                      .guessing = item.guessing,
                      .slope_variance = item.slope_variance / (stretch * stretch),
                      .intercept_variance = log_odds_variance(item, origin),
                      .covariance = (item.covariance + item.slope_variance * origin) / stretch,
                      .model = item.model,
                      .shape = item.shape};
  model_of(item).move_shape(moved.shape, origin, 1.0 / stretch);
  return moved;
}

Link link_scales(const Responses& responses, std::span<const ItemPosterior> fresh,
                 std::span<const ItemPosterior> reference, LinkOptions options) {
  std::vector<bool>& common = options.common;
  check_positive("the number of common items", static_cast<double>(std::ranges::count(common, true)));
  Normal population;
  const auto match_populations = [&] {
    population = LearnerSample(responses, fresh, common).population();
    const Normal target = LearnerSample(responses, reference, common).population();
    const double stretch = options.may_stretch ? target.sd / population.sd : 1.0;
    return ScaleChange{.stretch = stretch, .shift = target.mean - stretch * population.mean};
  };
  const ScaleChange first = match_populations();

  const GridDistribution abilities = normal_grid(population, 19);
  std::vector<std::pair<double, std::size_t>> gaps;
  for (std::size_t item = 0; item < common.size(); ++item) {
    if (common[item]) {
      const auto gap = [&](double theta) {
        return probability(fresh[item], theta) - probability(reference[item], first(theta));
      };
      gaps.emplace_back(std::abs(abilities.expectation(gap)), item);
    }
  }
  std::ranges::sort(gaps);
  const std::size_t compared = gaps.size();
  const double widest_ordinary_gap = std::max(0.15, 5.0 * gaps[compared / 2].first);
  for (; gaps.back().first > widest_ordinary_gap; gaps.pop_back()) {
    common[gaps.back().second] = false;
  }
  double squares = 0.0;
  for (const auto& [gap, item] : gaps) {
    squares += gap * gap;
  }
  return {.change = gaps.size() == compared ? first : match_populations(),
          .disagreement = std::sqrt(squares / static_cast<double>(gaps.size()))};
}

}  // namespace ogive::irt
