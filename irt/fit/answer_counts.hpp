#pragma once

#include <cstddef>
#include <vector>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/fit/grid.hpp"

namespace ogive::irt {

/// The expected counts of an E-step that is taken outside the fit, by a model in which abilities change.
class AnswerCounts {
 public:
  /// With a count for each outcome that these items have.
  explicit AnswerCounts(std::span<const ItemPosterior> items);

  /// `weight` of an answer, given at an ability with this posterior on the standard scale.
  void add(Response answer, const Normal& ability, double weight);
  void add(const AnswerCounts& other);

  /// With the sums of abilities and variances taken as if over this many `answers`.
  [[nodiscard]] em::ExpectedCounts of(std::size_t item, std::size_t answers) const;

 private:
  std::vector<em::ExpectedCounts> items_;
};

/// As fit(), but with these counts in place of every E-step, so that they set the scale. `responses` only say which
/// items were answered, and the result has no log-likelihood.
[[nodiscard]] FitResult fit_to_counts(const Responses& responses, const AnswerCounts& counts, FitOptions options);

}  // namespace ogive::irt
