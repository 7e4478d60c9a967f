#include "ogive/irt/outcomes/posterior.hpp"

#include <cmath>

#include "ogive/irt/check.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {

Posterior::Posterior(const OutcomeTable& table, const Normal& prior) : table_(&table), prior_(prior) {
  check_finite("the prior's mean", prior.mean);
  check_positive("the prior's standard deviation", prior.sd);
  const std::vector<double>& nodes = table.grid().nodes;
  grid_ = from_log_weights(nodes, values_at(nodes, [&](double theta) { return prior.log_kernel(theta); }));
  beyond_table_ = !fits_grid();
}

void Posterior::update(Response response) {
  constexpr double kSteepestRisePerNode = 2.0;
  constexpr double kLeastLikely = 1e-4;

  const Curve chance = table_->probability(response.item(), table_->outcome_of(response));
  double likelihood = 0.0;
  for (std::size_t node = 0; node < Curve::kNodes; ++node) {
    grid_.weights[node] *= chance[node];
    likelihood += grid_.weights[node];
  }
  for (double& weight : grid_.weights) {
    weight *= 1.0 / likelihood;
  }
  responses_.push_back(response);
  beyond_table_ = beyond_table_ || likelihood < kLeastLikely ||
                  std::abs(table_->items()[response.item()].slope) * spacing() > kSteepestRisePerNode;
}

bool Posterior::fits_grid() const {
  constexpr double kNarrowestInNodes = 0.65;  // The error of a sum over nodes falls as exp(-2 pi^2 (sd / spacing)^2).
  constexpr double kMostAtEdge = 1e-5;
  return grid_.sd() > kNarrowestInNodes * spacing() && grid_.weights.front() + grid_.weights.back() < kMostAtEdge;
}

GridDistribution Posterior::distribution() const {
  return !beyond_table_ && fits_grid() ? grid_ : ability_posterior(table_->items(), responses_, prior_);
}

AbilityEstimate Posterior::estimate() const {
  if (responses_.empty()) {
    return {.ability = prior_.mean, .se = prior_.sd};
  }
  const GridDistribution posterior = distribution();
  return {.ability = posterior.mean(), .se = posterior.sd()};
}

}  // namespace ogive::irt
