#pragma once

#include <Eigen/Core>

#include "ogive/irt/fit/problem.hpp"

namespace ogive::irt::em {

/// What bears on an item's shape. The fit moves an item's first three parameters, and the shape follows to where it
/// then fits best: together that is Newton's step in all of them.
class ShapeTerms {
 public:
  /// `takers_variance` is the mean posterior variance of those who answered.
  ShapeTerms(const ItemPosterior& item, WholeDerivatives whole, const ShapePrior& prior, bool flat,
             double takers_variance);

  /// Of the first three parameters, with the shape following.
  Vector3 gradient;
  Matrix3 information;
  Matrix3 missing;

  Eigen::VectorXd prior_precision;
  Eigen::VectorXd errors;  // Rough ones, to measure changes by.

  [[nodiscard]] Eigen::VectorXd step_after(const Vector3& main_step) const;
  /// The covariance of all the item's parameters, from that of the first three.
  [[nodiscard]] Eigen::MatrixXd covariance(const Matrix3& main) const;

 private:
  Eigen::VectorXd own_step_;
  Eigen::MatrixXd lean_;      // How far the shape falls as each of the three rises.
  Eigen::MatrixXd observed_;  // The information, with the prior's.
};

}  // namespace ogive::irt::em
