#pragma once

#include <cstddef>
#include <span>

#include "ogive/irt/fit/grid.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt::em {

// The inner loops of the E-step, in the vector instructions that the processor turns out to have. Tables and counts
// have one row for each item and outcome, and logs are those of OutcomeRows.

[[nodiscard]] NodePosterior node_posterior(std::span<const NodeRow> table, const NodePrior& prior,
                                           std::span<const Response> answers);

/// Sums over the learners who have answers.
struct LearnerSums {
  double learners = 0.0;
  double log_likelihood = 0.0;
  double ability = 0.0;
  double squared_ability = 0.0;
  double reliability = 0.0;  // Of 1 - posterior variance: how many learners of known ability these are worth.
  double squared_reliability = 0.0;

  void add(const LearnerSums& other) {
    learners += other.learners;
    log_likelihood += other.log_likelihood;
    ability += other.ability;
    squared_ability += other.squared_ability;
    reliability += other.reliability;
    squared_reliability += other.squared_reliability;
  }
};

/// For learners `first` up to `last`, adds each one's posterior to `counts`, and its variance to `variances`, at the
/// rows of their answers.
[[nodiscard]] LearnerSums add_posteriors(std::span<const NodeRow> table, const NodePrior& prior,
                                         const Responses& responses, std::size_t first, std::size_t last,
                                         std::span<NodeRow> counts, std::span<float> variances);

}  // namespace ogive::irt::em
