#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt {

/// What a log says about its population, given the items' averaged curves. It reads a few thousand evenly spaced
/// learners, and their first answers to the items that are `usable`.
class LearnerSample {
 public:
  LearnerSample(const Responses& responses, std::span<const ItemPosterior> items, const std::vector<bool>& usable);

  /// The marginal log-likelihood of the sample, less a constant.
  [[nodiscard]] double log_likelihood(const Normal& population) const;

  /// The population that maximises it, by EM. Two imagined standard normal learners keep the spread above zero.
  [[nodiscard]] Normal population() const;

 private:
  using Row = Eigen::Array<double, 81, 1>;

  [[nodiscard]] static Row normalised_exp(const Row& logarithms);
  [[nodiscard]] Row density(const Normal& population) const;

  Row nodes_ = Row::LinSpaced(-8.0, 8.0);
  std::vector<Row> likelihoods_;
};

}  // namespace ogive::irt
