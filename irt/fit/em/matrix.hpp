#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace ogive::irt::em {

// An item's three parameters: slope, intercept and the logit of guessing. Plain arrays keep Eigen out of the headers.
using Vector3 = std::array<double, 3>;
using Matrix3 = std::array<Vector3, 3>;

[[nodiscard]] inline Matrix3 diagonal(const Vector3& v) { return {{{v[0], 0, 0}, {0, v[1], 0}, {0, 0, v[2]}}}; }

/// x + factor * y.
[[nodiscard]] inline Vector3 plus(const Vector3& x, const Vector3& y, double factor = 1.0) {
  return {x[0] + factor * y[0], x[1] + factor * y[1], x[2] + factor * y[2]};
}
[[nodiscard]] inline Matrix3 plus(const Matrix3& x, const Matrix3& y, double factor = 1.0) {
  return {plus(x[0], y[0], factor), plus(x[1], y[1], factor), plus(x[2], y[2], factor)};
}

[[nodiscard]] inline Vector3 each_times(const Vector3& x, const Vector3& y) {
  return {x[0] * y[0], x[1] * y[1], x[2] * y[2]};
}

[[nodiscard]] inline double dot(const Vector3& x, const Vector3& y) { return x[0] * y[0] + x[1] * y[1] + x[2] * y[2]; }

[[nodiscard]] inline Matrix3 transposed(const Matrix3& m) {
  return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

[[nodiscard]] inline Vector3 times(const Matrix3& m, const Vector3& v) {
  return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}
[[nodiscard]] inline Matrix3 times(const Matrix3& x, const Matrix3& y) {
  const Matrix3 columns = transposed(y);
  return {times(columns, x[0]), times(columns, x[1]), times(columns, x[2])};
}

/// outer * inner * outer'.
[[nodiscard]] inline Matrix3 sandwich(const Matrix3& outer, const Matrix3& inner) {
  return times(times(outer, inner), transposed(outer));
}

[[nodiscard]] inline Matrix3 inverse(const Matrix3& m) {
  const auto cross = [](const Vector3& x, const Vector3& y) {
    return Vector3{x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]};
  };
  const Matrix3 cofactors{cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
  return plus(Matrix3{}, transposed(cofactors), 1.0 / dot(m[0], cofactors[0]));
}

/// A symmetric matrix of any size. Only the entries with column <= row are read.
class SymmetricMatrix {
 public:
  explicit SymmetricMatrix(std::size_t size) : size_(size), values_(size * size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  double& operator()(std::size_t row, std::size_t column) { return values_[row * size_ + column]; }
  double operator()(std::size_t row, std::size_t column) const { return values_[row * size_ + column]; }

  // Both are empty unless the matrix is positive definite.
  [[nodiscard]] std::optional<std::vector<double>> solve(std::vector<double> right_side) const;
  [[nodiscard]] std::optional<SymmetricMatrix> inverse() const;

 private:
  std::size_t size_;
  std::vector<double> values_;
};

}  // namespace ogive::irt::em
