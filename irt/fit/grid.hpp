#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "ogive/irt/item_model.hpp"

namespace ogive::irt::em {

// One grid over the standard scale serves every learner.
inline constexpr double kGridEdge = 5.0;
inline constexpr double kNodeSpacing = 2.0 * kGridEdge / (kNodeCount - 1);

[[nodiscard]] constexpr double node_ability(std::size_t node) {
  return static_cast<double>(node) * kNodeSpacing - kGridEdge;
}

inline constexpr NodeRow kAbilities = [] {
  NodeRow row;
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    row.at[node] = static_cast<float>(node_ability(node));
  }
  return row;
}();

/// How many answers to an item, of each outcome, are expected to have come from each node.
struct ExpectedCounts {
  std::array<NodeRow, 2> wrong_and_right;
  std::vector<NodeRow> all;   // In their place, for an item with more outcomes.
  double ability_sum = 0.0;   // Of the posterior means of those who answered.
  double variance_sum = 0.0;  // And of their variances.

  explicit ExpectedCounts(std::size_t outcomes = 2) : all(outcomes > 2 ? outcomes : 0) {}
  [[nodiscard]] std::span<NodeRow> rows() { return all.empty() ? wrong_and_right : std::span<NodeRow>(all); }
  [[nodiscard]] std::span<const NodeRow> rows() const {
    return all.empty() ? wrong_and_right : std::span<const NodeRow>(all);
  }
};

/// A normal prior on the grid: log(density * spacing) is the row plus the constant.
struct NodePrior {
  explicit NodePrior(const Normal& prior = {});

  NodeRow log_density;
  double constant = 0.0;
};

/// A learner's posterior, as weights for taking the expectation of a smooth function from its values at the nodes.
struct NodePosterior {
  NodeRow weights;  // They sum to 1, but some are negative when the posterior is narrow.
  double log_likelihood = 0.0;
  double mean = 0.0;
  double variance = 0.0;
};

/// Summing a normal density over nodes errs by up to 2 exp(-2 pi^2 variance / spacing^2): 0.0004 at this variance.
inline constexpr double kNarrowVariance = 0.66 * 0.66 * kNodeSpacing * kNodeSpacing;

/// Integrates a posterior that is too narrow for the grid. Its logarithm is still smooth, so it is interpolated
/// between the nodes and integrated by Gauss-Hermite around its mode; the weights are then handed back to the nodes
/// by the same interpolation. `log_joint` is log(prior weight * likelihood) less `offset`. Leaves `posterior` as it
/// is when the mode lies off the grid.
void refine_narrow_posterior(const NodeRow& log_joint, double offset, NodePosterior& posterior);

}  // namespace ogive::irt::em
