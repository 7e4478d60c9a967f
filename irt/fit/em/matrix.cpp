#include "ogive/irt/fit/em/matrix.hpp"

#include <Eigen/Cholesky>

namespace ogive::irt::em {
namespace {

/// Overwrites the columns of `right_sides` with the solutions. Our lower triangle is Eigen's upper one.
bool cholesky_solve(const std::vector<double>& matrix, std::size_t size, std::vector<double>& right_sides) {
  if (size == 0) {
    return true;
  }
  const auto rows = static_cast<Eigen::Index>(size);
  const Eigen::LLT<Eigen::MatrixXd, Eigen::Upper> factor(Eigen::Map<const Eigen::MatrixXd>(matrix.data(), rows, rows));
  if (factor.info() != Eigen::Success) {
    return false;
  }
  Eigen::Map<Eigen::MatrixXd> solutions(right_sides.data(), rows, static_cast<Eigen::Index>(right_sides.size() / size));
  factor.solveInPlace(solutions);
  return solutions.allFinite();
}

}  // namespace

std::optional<std::vector<double>> SymmetricMatrix::solve(std::vector<double> right_side) const {
  return cholesky_solve(values_, size_, right_side) ? std::optional(std::move(right_side)) : std::nullopt;
}

std::optional<SymmetricMatrix> SymmetricMatrix::inverse() const {
  SymmetricMatrix result(size_);
  for (std::size_t row = 0; row < size_; ++row) {
    result(row, row) = 1.0;
  }
  return cholesky_solve(values_, size_, result.values_) ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace ogive::irt::em
