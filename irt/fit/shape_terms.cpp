#include "ogive/irt/fit/shape_terms.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "ogive/irt/fit/priors.hpp"

namespace ogive::irt::em {

ShapeTerms::ShapeTerms(const ItemPosterior& item, WholeDerivatives whole, const ShapePrior& prior, bool flat,
                       double takers_variance) {
  const Eigen::Index size = std::ssize(item.shape);
  prior_precision = Eigen::VectorXd::Map(prior.variance.data(), size).cwiseInverse();
  if (flat) {
    prior_precision.setConstant(1.0 / prior.widest_variance.value_or(kFlatVariance));
  }
  whole.gradient.tail(size) += prior_precision.cwiseProduct(Eigen::VectorXd::Map(prior.mean.data(), size) -
                                                            Eigen::VectorXd::Map(item.shape.data(), size));
  whole.information.diagonal().tail(size) += prior_precision;

  Eigen::LLT<Eigen::MatrixXd> factor(whole.information.bottomRightCorner(size, size));
  if (factor.info() != Eigen::Success) {  // The negative weights of narrow posteriors can do that.
    const Eigen::VectorXd diagonal = whole.information.diagonal().tail(size).cwiseAbs() + prior_precision;
    whole.information.bottomRows(size).setZero();
    whole.information.rightCols(size).setZero();
    whole.information.diagonal().tail(size) = diagonal;
    factor.compute(whole.information.bottomRightCorner(size, size));
  }
  Eigen::MatrixXd solved(size, 4);
  solved << whole.information.bottomLeftCorner(size, 3), whole.gradient.tail(size);
  factor.solveInPlace(solved);
  lean_ = solved.leftCols(3);
  own_step_ = solved.col(3);
  errors = factor.matrixLLT().diagonal().cwiseInverse();

  Eigen::MatrixXd along(size + 3, 3);
  along << Eigen::MatrixXd::Identity(3, 3), -lean_;
  gradient = along.transpose() * whole.gradient;
  information = along.transpose() * whole.information * along;
  missing = takers_variance * along.transpose() * whole.missing * along;

  // The missing information is a first-order figure, which overshoots for wide posteriors.
  constexpr double kMostMissing = 0.85;
  const double share =
      takers_variance *
      whole.missing.diagonal().tail(size).cwiseQuotient(whole.information.diagonal().tail(size)).maxCoeff();
  observed_ = whole.information - takers_variance * kMostMissing / std::max(share, kMostMissing) * whole.missing;
  if (factor.compute(observed_.bottomRightCorner(size, size)).info() != Eigen::Success) {
    observed_ = std::move(whole.information);
  }
}

Eigen::VectorXd ShapeTerms::step_after(const Vector3& main_step) const {
  constexpr double kLongestStep = 1.5;
  const Eigen::VectorXd step = own_step_ - lean_ * main_step;
  return step / std::max(1.0, step.cwiseAbs().maxCoeff() / kLongestStep);
}

Eigen::MatrixXd ShapeTerms::covariance(const Matrix3& main) const {
  const Eigen::Index size = own_step_.size();
  const Eigen::LLT<Eigen::MatrixXd> factor(observed_.bottomRightCorner(size, size));
  const Eigen::MatrixXd own = factor.solve(Eigen::MatrixXd::Identity(size, size));
  Eigen::MatrixXd along(size + 3, 3);
  along << Eigen::MatrixXd::Identity(3, 3), -own * observed_.bottomLeftCorner(size, 3);
  Eigen::MatrixXd whole = along * Eigen::MatrixXd(main) * along.transpose();
  whole.bottomRightCorner(size, size) += own;
  return whole;
}

}  // namespace ogive::irt::em
