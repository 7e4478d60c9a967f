#include "ogive/engine/exam/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ogive/irt/parallel.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::engine {

float dot(const Curve& left, const Curve& right) {
  // Separate running sums let the compiler use vector instructions without reordering any addition.
  constexpr std::size_t kLanes = 8;
  std::array<float, kLanes> sums{};
  for (std::size_t first = 0; first < kAbilityNodes; first += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      sums[lane] += left[first + lane] * right[first + lane];
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

CurveTable::CurveTable(std::vector<irt::ItemPosterior> items, const irt::Normal& population)
    : items_(std::move(items)),
      population_(population),
      prior_(irt::normal_grid(population, kAbilityNodes)),
      probability_(items_.size()),
      information_(items_.size()) {
  constexpr std::size_t kItemsPerTask = 4096;
  constexpr double kLeastChance = 1e-7;        // A float cannot come nearer to 1.
  constexpr double kLeastInformation = 1e-15;  // Keeps products out of the slow subnormal range.
  irt::parallel_for(items_.size(), kItemsPerTask, [&](std::size_t item) {
    for (std::size_t node = 0; node < kAbilityNodes; ++node) {
      const double theta = prior_.nodes[node];
      probability_[item][node] =
          static_cast<float>(std::clamp(irt::probability(items_[item], theta), kLeastChance, 1.0 - kLeastChance));
      information_[item][node] = static_cast<float>(std::max(irt::information(items_[item], theta), kLeastInformation));
    }
  });
}

void AbilityTracker::update(irt::Response response) {
  constexpr double kSteepestRisePerNode = 2.0;
  constexpr double kLeastLikely = 1e-4;

  const Curve& right = curves_->probability()[response.item()];
  double likelihood = 0.0;
  for (std::size_t node = 0; node < kAbilityNodes; ++node) {
    posterior_.weights[node] *= response.correct() ? right[node] : 1.0 - right[node];
    likelihood += posterior_.weights[node];
  }
  for (double& weight : posterior_.weights) {
    weight *= 1.0 / likelihood;
  }
  responses_.push_back(response);
  beyond_table_ = beyond_table_ || likelihood < kLeastLikely ||
                  std::abs(curves_->items()[response.item()].slope) * curves_->spacing() > kSteepestRisePerNode;
}

bool AbilityTracker::fits_grid() const {
  constexpr double kNarrowestInNodes = 0.65;  // The error of a sum over nodes falls as exp(-2 pi^2 (sd / spacing)^2).
  constexpr double kMostAtEdge = 1e-5;
  return posterior_.sd() > kNarrowestInNodes * curves_->spacing() &&
         posterior_.weights.front() + posterior_.weights.back() < kMostAtEdge;
}

irt::AbilityEstimate AbilityTracker::estimate() const {
  if (responses_.empty()) {
    return {.ability = curves_->population().mean, .se = curves_->population().sd};
  }
  if (!beyond_table_ && fits_grid()) {
    return {.ability = posterior_.mean(), .se = posterior_.sd()};
  }
  return *irt::estimate_ability(curves_->items(), responses_, irt::ScoringMethod::eap, curves_->population());
}

}  // namespace ogive::engine
