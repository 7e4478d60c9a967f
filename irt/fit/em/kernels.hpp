#pragma once

#include <cstddef>
#include <span>

#include "ogive/irt/fit/em/grid.hpp"
#include "ogive/irt/fit/em/matrix.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt::em {

// The inner loops of EM, in the vector instructions that the processor turns out to have. Tables and counts have one
// row for each item and outcome, in the order of Response::row().

/// log P(outcome | node). An item with a covariance gets the expectation of that over its posterior.
void tabulate(const ItemPosterior& item, NodeRow& wrong, NodeRow& right);

[[nodiscard]] NodePosterior node_posterior(std::span<const NodeRow> table, std::span<const Response> answers);

/// Sums over the learners who have answers.
struct LearnerSums {
  double log_likelihood = 0.0;
  double ability = 0.0;
  double squared_ability = 0.0;
  double reliability = 0.0;  // Of 1 - posterior variance: how many learners of known ability these are worth.
  double squared_reliability = 0.0;
};

/// For learners `first` up to `last`, adds each one's posterior to `counts`, and its variance to `variances`, at the
/// rows of their answers.
[[nodiscard]] LearnerSums add_posteriors(std::span<const NodeRow> table, const Responses& responses, std::size_t first,
                                         std::size_t last, std::span<NodeRow> counts, std::span<float> variances);

/// Derivatives of an item's expected log-likelihood by slope, intercept and the logit of guessing.
struct ItemDerivatives {
  Vector3 gradient{};
  Matrix3 information{};     // As if abilities were known.
  Matrix3 missing{};         // What doubt about abilities takes from that, per unit of their posterior variance.
  double ability_sum = 0.0;  // Of those who answered.
};

[[nodiscard]] ItemDerivatives differentiate(const ItemPosterior& item, const NodeRow& wrong, const NodeRow& right);

}  // namespace ogive::irt::em
