#pragma once

#include <vector>

#include "ogive/irt/fit/em/expectation.hpp"
#include "ogive/irt/fit/em/problem.hpp"

namespace ogive::irt::em {

/// A log-likelihood near the current estimate, to second order.
struct Quadratic {
  Vector3 gradient{};
  Matrix3 information{};
};

/// Everything that bears on one item, around its current estimate.
struct ItemTerms {
  Vector3 at{};
  Quadratic answers;            // As if abilities were known.
  Matrix3 missing{};            // The part of that information which is lost because they are not.
  Quadratic extra;              // FitOptions::extra_evidence, and the penalties of a fit without priors.
  double takers_ability = 0.0;  // Their mean, judged by their other answers.

  // The prior is independent normal in slope, intercept - tilt * slope, and the logit of guessing: its own axes.
  double tilt = 0.0;
  Vector3 prior_mean{};
  Vector3 prior_variance{};  // Zero for a parameter that is not the item's own to move.

  [[nodiscard]] Matrix3 complete_information() const { return plus(answers.information, extra.information); }
  [[nodiscard]] Matrix3 observed_information() const { return plus(complete_information(), missing, -1.0); }

  [[nodiscard]] Vector3 from_prior_axes(const Vector3& v) const { return {v[0], v[1] + tilt * v[0], v[2]}; }
  [[nodiscard]] Vector3 gradient_on_prior_axes(const Vector3& v) const { return {v[0] + tilt * v[1], v[1], v[2]}; }
  [[nodiscard]] Matrix3 information_on_prior_axes(const Matrix3& m) const {
    return {gradient_on_prior_axes(plus(m[0], m[1], tilt)), gradient_on_prior_axes(m[1]), gradient_on_prior_axes(m[2])};
  }

  /// (I + information * prior variance)^-1 on the prior's axes: the share of the estimate that the prior decides.
  /// Working with this, rather than with precisions, lets a prior variance be zero.
  [[nodiscard]] Matrix3 prior_share(const Matrix3& information) const {
    Matrix3 sum = information_on_prior_axes(information);
    for (std::size_t row = 0; row < 3; ++row) {
      sum[row] = each_times(sum[row], prior_variance);
      sum[row][row] += 1.0;
    }
    return inverse(sum);
  }

  [[nodiscard]] Matrix3 covariance(const Matrix3& information) const {
    const Matrix3 share = prior_share(information);
    const Vector3 slope_row = plus(Vector3{}, from_prior_axes(share[0]), prior_variance[0]);
    return {slope_row, plus(plus(Vector3{}, slope_row, tilt), from_prior_axes(share[1]), prior_variance[1]),
            plus(Vector3{}, from_prior_axes(share[2]), prior_variance[2])};
  }
};

[[nodiscard]] std::vector<ItemTerms> item_terms(const Problem& problem, const Estimates& estimates,
                                                const Expectation& expectation);

}  // namespace ogive::irt::em
