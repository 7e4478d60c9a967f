#include "ogive/irt/fit/em/grid.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::irt::em {
namespace {

// The polynomial passes through nine nodes, at x = -4 .. 4 spacings from the middle one.
constexpr std::size_t kReach = 4;
constexpr std::size_t kStencil = 2 * kReach + 1;
using Polynomial = std::array<double, kStencil>;  // Coefficients of x^0 .. x^8.

/// For each node, the polynomial that is 1 there and 0 at the others.
constexpr std::array<Polynomial, kStencil> kLagrangeBasis = [] {
  std::array<Polynomial, kStencil> basis{};
  for (std::size_t node = 0; node < kStencil; ++node) {
    Polynomial& product = basis[node];
    product[0] = 1.0;
    for (std::size_t other = 0; other < kStencil; ++other) {
      const double root = static_cast<double>(other) - kReach;
      const double gap = static_cast<double>(node) - static_cast<double>(other);
      for (std::size_t power = kStencil; other != node && power-- > 0;) {
        product[power] = ((power > 0 ? product[power - 1] : 0.0) - root * product[power]) / gap;
      }
    }
  }
  return basis;
}();

// The 8-point Gauss-Hermite rule for a standard normal, with its weights divided by that density.
constexpr std::size_t kHermiteCount = 8;
using HermiteRow = std::array<double, kHermiteCount>;
constexpr HermiteRow kHermiteNodes{-4.144547186126, -2.802485861288, -1.636519042435, -0.539079811351,
                                   0.539079811351,  1.636519042435,  2.802485861288,  4.144547186126};
constexpr HermiteRow kHermiteWeights{1.515938147912, 1.225773291424, 1.121315859899, 1.081228675772,
                                     1.081228675772, 1.121315859899, 1.225773291424, 1.515938147912};

struct Peak {
  double x = 0.0;
  double curvature = 0.0;  // Minus the second derivative.
};

/// Two Newton steps from the highest node.
Peak find_peak(const Polynomial& polynomial, double x) {
  Peak peak{.x = x};
  for (int step = 0; step < 2; ++step) {
    double value = 0.0;
    double first = 0.0;
    double half_second = 0.0;
    for (std::size_t power = kStencil; power-- > 0;) {
      half_second = half_second * peak.x + first;
      first = first * peak.x + value;
      value = value * peak.x + polynomial[power];
    }
    peak.curvature = -2.0 * half_second;
    if (peak.curvature <= 0.0) {
      break;
    }
    peak.x += first / peak.curvature;
  }
  return peak;
}

}  // namespace

void refine_narrow_posterior(const NodeRow& log_joint, double offset, NodePosterior& posterior) {
  const auto highest = static_cast<std::size_t>(std::ranges::max_element(log_joint.at) - log_joint.at.begin());
  const std::size_t middle = std::clamp(highest, kReach, kNodeCount - 1 - kReach);
  Polynomial polynomial{};
  for (std::size_t node = 0; node < kStencil; ++node) {
    for (std::size_t power = 0; power < kStencil; ++power) {
      polynomial[power] += log_joint.at[middle - kReach + node] * kLagrangeBasis[node][power];
    }
  }
  const Peak peak = find_peak(polynomial, static_cast<double>(highest) - static_cast<double>(middle));
  if (peak.curvature < 1.0 || std::abs(peak.x) > kReach) {
    return;
  }

  const double width = 1.0 / std::sqrt(peak.curvature);
  HermiteRow x{};
  HermiteRow mass{};
  for (std::size_t point = 0; point < kHermiteCount; ++point) {
    x[point] = peak.x + width * kHermiteNodes[point];
  }
  for (std::size_t power = kStencil; power-- > 0;) {
    for (std::size_t point = 0; point < kHermiteCount; ++point) {
      mass[point] = mass[point] * x[point] + polynomial[power];
    }
  }
  const double top = std::ranges::max(mass);
  for (std::size_t point = 0; point < kHermiteCount; ++point) {
    mass[point] = kHermiteWeights[point] * std::exp(static_cast<float>(mass[point] - top));
  }
  Polynomial moments{};
  for (double& moment : moments) {
    for (std::size_t point = 0; point < kHermiteCount; ++point) {
      moment += mass[point];
      mass[point] *= x[point];
    }
  }

  const double scale = 1.0 / moments[0];
  posterior.weights = {};
  for (std::size_t node = 0; node < kStencil; ++node) {
    double weight = 0.0;
    for (std::size_t power = 0; power < kStencil; ++power) {
      weight += kLagrangeBasis[node][power] * moments[power];
    }
    posterior.weights.at[middle - kReach + node] = static_cast<float>(weight * scale);
  }
  const double mean = moments[1] * scale;
  posterior.log_likelihood = offset + top + std::log(moments[0] * width);
  posterior.mean = node_ability(middle) + kNodeSpacing * mean;
  posterior.variance = kNodeSpacing * kNodeSpacing * (moments[2] * scale - mean * mean);
}

}  // namespace ogive::irt::em
