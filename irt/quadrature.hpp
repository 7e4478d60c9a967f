#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace ogive::irt {

struct Normal {
  double mean = 0.0;
  double sd = 1.0;

  /// The log density, less its constant.
  [[nodiscard]] double log_kernel(double x) const { return -0.5 * (x - mean) * (x - mean) / (sd * sd); }
};

/// Half the width of a normal 90% interval, in standard deviations.
inline constexpr double kZ90 = 1.6448536269514722;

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

[[nodiscard]] std::vector<double> even_nodes(double low, double high, std::size_t count);

/// Normalises exp(log_weights) without overflow.
[[nodiscard]] GridDistribution from_log_weights(std::vector<double> nodes, std::vector<double> log_weights);

struct DensityGrid {
  std::size_t nodes = 81;
  double nodes_per_unit = 0.0;  // More nodes, up to 2,001, where the density has features this fine.
  bool may_widen = true;        // Whether the density continues beyond the range given.
};

/// A density on a grid that follows it: widened while the density is cut off, narrowed while it covers few nodes.
[[nodiscard]] GridDistribution resolve_density(double low, double high, const DensityGrid& grid,
                                               const std::function<double(double)>& log_density);

/// A normal distribution on `count` nodes over six standard deviations each way.
[[nodiscard]] GridDistribution normal_grid(const Normal& normal = {}, std::size_t count = 61);

}  // namespace ogive::irt
