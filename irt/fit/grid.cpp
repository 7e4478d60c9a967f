#include "ogive/irt/fit/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/LU>

namespace ogive::irt::em {
namespace {

// The polynomial passes through nine nodes, at x = -4 .. 4 spacings from the middle one.
constexpr std::size_t kReach = 4;
constexpr std::size_t kStencil = 2 * kReach + 1;
using Polynomial = Eigen::Vector<double, kStencil>;  // Coefficients of x^0 .. x^8.
using Interpolation = Eigen::Matrix<double, kStencil, kStencil>;

/// Takes the values at the nodes to the polynomial through them: the inverse of their Vandermonde matrix.
const Interpolation& interpolation() {
  const auto power_at = [](Eigen::Index node, Eigen::Index power) {
    return std::pow(static_cast<double>(node) - kReach, power);
  };
  static const Interpolation matrix = Interpolation(Interpolation::NullaryExpr(power_at)).inverse();
  return matrix;
}

// The 8-point Gauss-Hermite rule for a standard normal, with its weights divided by that density.
using HermiteRow = Eigen::Array<double, 8, 1>;
constexpr std::array kHermiteNodes{-4.144547186126, -2.802485861288, -1.636519042435, -0.539079811351,
                                   0.539079811351,  1.636519042435,  2.802485861288,  4.144547186126};
constexpr std::array kHermiteWeights{1.515938147912, 1.225773291424, 1.121315859899, 1.081228675772,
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
    for (const double coefficient : polynomial.reverse()) {
      half_second = half_second * peak.x + first;
      first = first * peak.x + value;
      value = value * peak.x + coefficient;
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

NodePrior::NodePrior(const Normal& prior)
    : constant(std::log(kNodeSpacing / prior.sd * std::numbers::inv_sqrtpi / std::numbers::sqrt2)) {
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    log_density.at[node] = static_cast<float>(prior.log_kernel(node_ability(node)));
  }
}

void refine_narrow_posterior(const NodeRow& log_joint, double offset, NodePosterior& posterior) {
  const auto highest = static_cast<std::size_t>(std::ranges::max_element(log_joint.at) - log_joint.at.begin());
  const std::size_t middle = std::clamp(highest, kReach, kNodeCount - 1 - kReach);
  using StencilRow = Eigen::Vector<float, kStencil>;
  const Polynomial values = StencilRow::Map(&log_joint.at[middle - kReach]).cast<double>();
  const Polynomial polynomial = interpolation().lazyProduct(values);
  const Peak peak = find_peak(polynomial, static_cast<double>(highest) - static_cast<double>(middle));
  if (peak.curvature < 1.0 || std::abs(peak.x) > kReach) {
    return;
  }

  const double width = 1.0 / std::sqrt(peak.curvature);
  const HermiteRow x = peak.x + width * HermiteRow::Map(kHermiteNodes.data());
  HermiteRow mass = HermiteRow::Zero();
  for (const double coefficient : polynomial.reverse()) {
    mass = mass * x + coefficient;
  }
  const double top = mass.maxCoeff();
  const Eigen::Array<float, 8, 1> heights = (mass - top).cast<float>();
  mass = HermiteRow::Map(kHermiteWeights.data()) * heights.exp().eval().cast<double>();
  Polynomial moments;
  for (double& moment : moments) {
    moment = mass.sum();
    mass *= x;
  }

  const double scale = 1.0 / moments[0];
  posterior.weights = {};
  StencilRow::Map(&posterior.weights.at[middle - kReach]) =
      (scale * interpolation().transpose().lazyProduct(moments)).cast<float>();
  const double mean = moments[1] * scale;
  posterior.log_likelihood = offset + top + std::log(moments[0] * width);
  posterior.mean = node_ability(middle) + kNodeSpacing * mean;
  posterior.variance = kNodeSpacing * kNodeSpacing * (moments[2] * scale - mean * mean);
}

}  // namespace ogive::irt::em
