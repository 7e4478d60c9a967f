#pragma once

#include <memory>
#include <vector>

#include <Eigen/LU>

#include "ogive/irt/fit/expectation.hpp"
#include "ogive/irt/fit/problem.hpp"
#include "ogive/irt/fit/shape_terms.hpp"

namespace ogive::irt::em {

[[nodiscard]] inline Matrix3 to_matrix(const std::array<std::array<double, 3>, 3>& rows) {
  return (Matrix3() << Vector3(rows[0].data()), Vector3(rows[1].data()), Vector3(rows[2].data()))
      .finished()
      .transpose();
}

/// A log-likelihood near the current estimate, to second order.
struct Quadratic {
  Vector3 gradient = Vector3::Zero();
  Matrix3 information = Matrix3::Zero();
};

/// Everything that bears on one item, around its current estimate.
struct ItemTerms {
  Vector3 at = Vector3::Zero();
  Quadratic answers;                        // As if abilities were known.
  Matrix3 missing = Matrix3::Zero();        // The part of that information which is lost because they are not.
  Quadratic extra;                          // FitOptions::extra_evidence, and the penalties of a fit without priors.
  double takers_ability = 0.0;              // Their mean, judged by their other answers.
  std::shared_ptr<const ShapeTerms> shape;  // If it has one that can move. `answers` and `missing` then let it follow.

  // The prior is independent normal in slope, intercept - tilt * slope, and the logit of guessing: its own axes.
  double tilt = 0.0;
  Vector3 prior_mean = Vector3::Zero();
  Vector3 prior_variance = Vector3::Zero();  // Zero for a parameter that is not the item's own to move.

  [[nodiscard]] Matrix3 complete_information() const { return answers.information + extra.information; }
  [[nodiscard]] Matrix3 observed_information() const { return complete_information() - missing; }
  [[nodiscard]] Matrix3 observed_in_answers() const { return answers.information - missing; }

  [[nodiscard]] Vector3 from_prior_axes(const Vector3& v) const { return {v[0], v[1] + tilt * v[0], v[2]}; }
  [[nodiscard]] Vector3 gradient_on_prior_axes(const Vector3& v) const { return {v[0] + tilt * v[1], v[1], v[2]}; }
  [[nodiscard]] Matrix3 information_on_prior_axes(Matrix3 information) const {
    information.row(0) += tilt * information.row(1);
    information.col(0) += tilt * information.col(1);
    return information;
  }

  /// (I + information * prior variance)^-1 on the prior's axes: the share of the estimate that the prior decides.
  /// Working with this, rather than with precisions, lets a prior variance be zero.
  [[nodiscard]] Matrix3 prior_share(const Matrix3& information) const {
    return Matrix3(Matrix3::Identity() + information_on_prior_axes(information) * prior_variance.asDiagonal())
        .inverse();
  }

  [[nodiscard]] Matrix3 covariance(const Matrix3& information) const {
    Matrix3 result = prior_variance.asDiagonal() * prior_share(information);
    result.col(1) += tilt * result.col(0);  // Back from the prior's axes.
    result.row(1) += tilt * result.row(0);
    return result;
  }
};

[[nodiscard]] std::vector<ItemTerms> item_terms(const Problem& problem, const Estimates& estimates,
                                                const Expectation& expectation);

}  // namespace ogive::irt::em
