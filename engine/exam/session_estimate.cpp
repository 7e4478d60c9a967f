#include "ogive/engine/exam/session_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ogive::engine {

// A shift g on a passage moves the estimate by v I g, where v is the posterior variance and I the information of the
// passage's questions. Each question's own part is already in v, which leaves the products of different ones.
irt::AbilityEstimate session_estimate(const ItemPool& pool, const irt::Posterior& ability) {
  irt::AbilityEstimate estimate = ability.estimate();
  const irt::Normal& population = pool.curves.population();
  const double level = (estimate.ability - population.mean) / population.sd;
  std::map<std::uint32_t, double> by_passage;
  double products = 0.0;
  for (const irt::Response answer : ability.responses()) {
    if (const std::uint32_t passage = pool.passages.of_item[answer.item()]; passage != 0) {
      const double information = std::max(0.0, pool.curves.information(answer.item()).at(level));
      products += 2.0 * information * by_passage[passage];
      by_passage[passage] += information;
    }
  }
  estimate.se *= std::sqrt(1.0 + std::pow(estimate.se * pool.passage_sd * population.sd, 2) * products);
  return estimate;
}

}  // namespace ogive::engine
