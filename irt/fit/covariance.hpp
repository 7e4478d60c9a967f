#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/irt/fit/item_terms.hpp"

namespace ogive::irt::em {

struct Covariances {
  std::vector<Matrix3> items;                // Of slope, intercept and the logit of guessing, on the standard scale.
  std::vector<Eigen::MatrixXd> with_shapes;  // The same with the shape after them; empty where none was estimated.
  double log_slope_se = 0.0;
  bool exact = false;
};

/// `expectation` holds the posteriors under `estimates`.
[[nodiscard]] Covariances covariances(const Problem& problem, const Estimates& estimates,
                                      const Expectation& expectation);

/// Inverts the whole observed information matrix. Empty when that would take long, or it is not positive definite.
/// Each item's has its first three parameters, and then its shape if that is one of steps.
[[nodiscard]] std::optional<std::vector<Eigen::MatrixXd>> exact_covariances(const Problem& problem,
                                                                            const Estimates& estimates,
                                                                            const Expectation& expectation,
                                                                            std::span<const ItemTerms> terms);

}  // namespace ogive::irt::em
