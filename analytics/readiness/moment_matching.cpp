#include "ogive/analytics/readiness/moment_matching.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Core>

#include "ogive/irt/item_model.hpp"

namespace ogive::analytics {
namespace {

/// Moments of exp(curve), in units of nodes from its highest one.
struct PeakMoments {
  double mass = 0.0;  // Relative to the height at that node.
  double offset = 0.0;
  double variance = 0.0;
};

using Nodes = Eigen::Array<float, irt::Curve::kNodes, 1>;

PeakMoments sum_over_nodes(const irt::Curve& log_density, std::size_t peak) {
  // The others are more than e^10 below the peak.
  const float least = log_density.values[peak] - 10.0F;
  const auto counts = [least](float value) { return value > least; };
  const auto first = std::ranges::find_if(log_density.values, counts) - log_density.values.begin();
  const auto last =
      log_density.values.rend() - std::find_if(log_density.values.rbegin(), log_density.values.rend(), counts);
  // Whole vectors are the quickest.
  constexpr Eigen::Index kLanes = 8;
  using Lanes = Eigen::Array<float, kLanes, 1>;
  Lanes mass = Lanes::Zero();
  Lanes moment = Lanes::Zero();
  Lanes square = Lanes::Zero();
  for (Eigen::Index node = first / kLanes * kLanes; node < last; node += kLanes) {
    const Lanes weight =
        (Nodes::Map(log_density.values.data()).segment<kLanes>(node) - log_density.values[peak]).max(-30.0F).exp();
    const Lanes distance =
        Lanes::LinSpaced(0.0F, kLanes - 1.0F) + (static_cast<float>(node) - static_cast<float>(peak));
    mass += weight;
    moment += weight * distance;
    square += weight * distance.square();
  }
  const double offset = moment.sum() / mass.sum();
  return {.mass = mass.sum(), .offset = offset, .variance = square.sum() / mass.sum() - offset * offset};
}

/// A density narrower than the grid is close to normal: Laplace's method, on the cubic through five nodes.
PeakMoments fit_peak(const irt::Curve& log_density, std::size_t peak, double bend) {
  const auto across = [&](std::size_t steps) {
    return double{log_density.values[peak + steps]} - log_density.values[peak - steps];
  };
  const double skew = std::clamp(0.5 * across(2) - across(1), -bend, bend);
  const double rise = 0.5 * across(1) - skew / 6.0;
  const double first_guess = std::clamp(rise / bend, -1.0, 1.0);
  const double offset = first_guess + 0.5 * first_guess * first_guess * skew / bend;
  const double variance = 1.0 / std::max(bend - skew * offset, 0.5 * bend);
  const double height = std::min(0.5 * rise * first_guess, 600.0);  // Stays finite for millions of answers.
  return {
      .mass = std::exp(height) * std::sqrt(2.0 * std::numbers::pi * variance), .offset = offset, .variance = variance};
}

}  // namespace

Update match_moments(double mean, double variance, irt::Curve log_density) {
  const auto first = static_cast<float>(irt::Curve::kFirst - mean);
  const auto half_precision = static_cast<float>(0.5 / variance);
  for (int node = 0; node < int{irt::Curve::kNodes}; ++node) {
    const float gap = first + static_cast<float>(irt::Curve::kSpacing) * static_cast<float>(node);
    log_density.values[static_cast<std::size_t>(node)] -= half_precision * gap * gap;
  }
  const auto& values = log_density.values;
  const auto peak = static_cast<std::size_t>(
      std::find(values.begin(), values.end() - 1, Nodes::Map(values.data()).maxCoeff()) - values.begin());
  const std::size_t inner = std::clamp<std::size_t>(peak, 2, irt::Curve::kNodes - 3);
  const double bend = 2.0 * values[inner] - values[inner - 1] - values[inner + 1];
  constexpr double kSharpestResolved = 1.0;  // An SD of one node.
  const bool narrow = bend > kSharpestResolved;
  const std::size_t centre = narrow ? inner : peak;
  const PeakMoments moments = narrow ? fit_peak(log_density, inner, bend) : sum_over_nodes(log_density, peak);
  // Beside a cliff, or the grid's end, nearly all the mass can fall on one node: it still fills that node's cell.
  const double cell_variance = narrow ? 0.0 : 1.0 / 12.0;
  return {.mean = irt::Curve::level(centre) + irt::Curve::kSpacing * moments.offset,
          .variance = irt::Curve::kSpacing * irt::Curve::kSpacing * std::max(moments.variance, cell_variance),
          .log_evidence = values[centre] +
                          std::log(moments.mass * irt::Curve::kSpacing / std::sqrt(2.0 * std::numbers::pi * variance))};
}

double Chance::precision(double variance) const {
  // A lucky guess can widen the belief, and a steep item narrow it, but neither without bound.
  return std::clamp(pull() * pull() - bend / value, -0.5 / variance, 0.9 / variance);
}

Chance chance_of(const irt::ItemPosterior& item, std::size_t outcome, double mean, double variance) {
  // Doubt about the learner flattens the curve just as doubt about the item does.
  const irt::ItemPosterior blurred{.slope = item.slope,
                                   .intercept = item.intercept,
                                   .guessing = item.guessing,
                                   .intercept_variance = irt::log_odds_variance(item, mean) +
                                                         (item.slope * item.slope + item.slope_variance) * variance,
                                   .model = item.model,
                                   .shape = item.shape};
  constexpr double kStep = 0.01;
  constexpr double kLeast = 1e-6;
  const auto at = [&, &model = irt::model_of(item)](double level) {
    return kLeast + (1.0 - 2.0 * kLeast) * model.probability(blurred, level, outcome);
  };
  const double below = at(mean - kStep);
  const double middle = at(mean);
  const double above = at(mean + kStep);
  return {.value = middle,
          .slope = (above - below) / (2.0 * kStep),
          .bend = (above - 2.0 * middle + below) / (kStep * kStep)};
}

}  // namespace ogive::analytics
