#include "ogive/irt/outcomes/curve.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

namespace ogive::irt {

double Curve::at(double level) const {
  const double position = std::clamp((level - kFirst) / kSpacing, 0.0, kNodes - 1.0);
  const auto node = static_cast<std::size_t>(std::clamp(static_cast<int>(std::lrint(position)), 1, int{kNodes} - 2));
  const double x = position - static_cast<double>(node);
  const double before = values[node - 1];
  const double middle = values[node];
  const double after = values[node + 1];
  return middle + 0.5 * x * (after - before + x * (after - 2.0 * middle + before));
}

float dot(const Curve& left, const Curve& right) {
  using Vector = Eigen::Vector<float, Curve::kNodes>;
  return Vector::Map(left.values.data()).dot(Vector::Map(right.values.data()));
}

}  // namespace ogive::irt
