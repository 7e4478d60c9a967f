#pragma once

#include <cstddef>
#include <vector>

namespace ogive::irt {

struct Normal {
  double mean = 0.0;
  double sd = 1.0;

  /// The log density, less its constant.
  [[nodiscard]] double log_kernel(double x) const { return -0.5 * (x - mean) * (x - mean) / (sd * sd); }
};

/// A posterior mean and its 90% range.
struct Range {
  double value = 0.0;
  double low = 0.0;
  double high = 0.0;
};

/// A distribution on evenly spaced, ascending nodes. The weights sum to 1.
struct GridDistribution {
  std::vector<double> nodes;
  std::vector<double> weights;

  [[nodiscard]] double mean() const;
  [[nodiscard]] double sd() const;
  /// Reads each weight as spread evenly over its node's cell.
  [[nodiscard]] double quantile(double share) const;

  template <typename Function>
  [[nodiscard]] double expectation(Function&& function) const {
    double sum = 0.0;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      sum += weights[node] * function(nodes[node]);
    }
    return sum;
  }
};

}  // namespace ogive::irt
