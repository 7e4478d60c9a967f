#include "ogive/irt/quadrature.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>

#include "ogive/irt/check.hpp"

namespace ogive::irt {

double normal_tail(double z) { return 0.5 * std::erfc(z / std::numbers::sqrt2); }

double GridDistribution::mean() const {
  return expectation([](double x) { return x; });
}

double GridDistribution::sd() const {
  return std::sqrt(expectation([centre = mean()](double x) { return (x - centre) * (x - centre); }));
}

double GridDistribution::quantile(double share) const {
  check_between("quantile", share, 0.0, 1.0);
  if (nodes.size() < 2 || weights.size() != nodes.size()) {
    throw std::invalid_argument("a quantile needs at least two nodes, and a weight for each");
  }
  const double spacing = nodes[1] - nodes[0];
  double below = 0.0;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (weights[node] > 0.0 && below + weights[node] >= share) {
      return nodes[node] + spacing * ((share - below) / weights[node] - 0.5);
    }
    below += weights[node];
  }
  return nodes.back() + spacing / 2.0;
}

std::vector<double> even_nodes(double low, double high, std::size_t count) {
  check_positive("the number of nodes after the first", static_cast<double>(count) - 1.0);
  std::vector<double> nodes(count);
  for (std::size_t node = 0; node < count; ++node) {
    nodes[node] = low + (high - low) * static_cast<double>(node) / static_cast<double>(count - 1);
  }
  return nodes;
}

std::vector<double> values_at(std::vector<double> nodes, const std::function<double(double)>& function) {
  std::ranges::transform(nodes, nodes.begin(), function);
  return nodes;
}

GridDistribution from_log_weights(std::vector<double> nodes, std::vector<double> log_weights) {
  const double peak = *std::ranges::max_element(log_weights);
  double total = 0.0;
  for (double& weight : log_weights) {
    weight = std::exp(weight - peak);
    total += weight;
  }
  for (double& weight : log_weights) {
    weight /= total;
  }
  return {.nodes = std::move(nodes), .weights = std::move(log_weights)};
}

GridDistribution resolve_density(double low, double high, const DensityGrid& grid,
                                 const std::function<double(double)>& log_density) {
  constexpr double kMostNodes = 2001.0;
  constexpr int kMostRegrids = 12;
  constexpr double kNegligibleLogWeight = -23.0;  // 1e-10 of the peak.
  for (int regrids = 0;; ++regrids) {
    const double width = high - low;
    const auto count =
        std::max(grid.nodes, static_cast<std::size_t>(std::min(kMostNodes, width * grid.nodes_per_unit)));
    std::vector<double> nodes = even_nodes(low, high, count);
    std::vector<double> values = values_at(nodes, log_density);

    const double floor = *std::ranges::max_element(values) + kNegligibleLogWeight;
    const auto matters = [floor](double value) { return value >= floor; };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(values, matters) - values.begin());
    const auto end = static_cast<std::size_t>(values.rend() - std::find_if(values.rbegin(), values.rend(), matters));
    const bool cut_off = grid.may_widen && (first == 0 || end == count);
    const bool too_coarse = end - first <= grid.nodes / 4;
    if ((!cut_off && !too_coarse) || regrids == kMostRegrids) {
      return from_log_weights(std::move(nodes), std::move(values));
    }
    const double widening = grid.may_widen ? width : 0.0;
    low = first == 0 ? low - widening : nodes[first - 1];
    high = end == count ? high + widening : nodes[end];
  }
}

GridDistribution normal_grid(const Normal& normal, std::size_t count) {
  const std::vector<double> scores = even_nodes(-6.0, 6.0, count);
  return from_log_weights(values_at(scores, [&](double z) { return normal.mean + normal.sd * z; }),
                          values_at(scores, [](double z) { return -0.5 * z * z; }));
}

}  // namespace ogive::irt
