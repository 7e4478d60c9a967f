#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "ogive/irt/distributions.hpp"

namespace ogive::irt {

/// Half the width of a normal 90% interval, in standard deviations.
inline constexpr double kZ90 = 1.6448536269514722;

/// P(Z > z) for a standard normal.
[[nodiscard]] double normal_tail(double z);

[[nodiscard]] std::vector<double> even_nodes(double low, double high, std::size_t count);

/// `function` at each of the nodes.
[[nodiscard]] std::vector<double> values_at(std::vector<double> nodes, const std::function<double(double)>& function);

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
