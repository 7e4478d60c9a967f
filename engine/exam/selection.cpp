#include "ogive/engine/exam/selection.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <vector>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

using data::ItemIndex;

/// The posterior's weights times (theta - centre)^power.
Curve weighted_power(const irt::GridDistribution& posterior, double centre, int power) {
  constexpr double kNegligible = 1e-15;
  Curve curve{};
  for (std::size_t node = 0; node < kAbilityNodes; ++node) {
    if (posterior.weights[node] > kNegligible) {
      curve[node] = static_cast<float>(posterior.weights[node] * std::pow(posterior.nodes[node] - centre, power));
    }
  }
  return curve;
}

/// Float sums can round a chance to 0 or 1.
double strictly_a_chance(double chance) { return std::clamp(chance, 1e-6, 1.0 - 1e-6); }

Merit fisher_information(const AbilityTracker& ability) {
  const auto merit = [items = ability.curves().items(), theta = ability.estimate().ability](ItemIndex item) {
    return irt::information(items[item], theta);
  };
  return {.of = merit};
}

Merit posterior_weighted_information(const AbilityTracker& ability) {
  const auto merit = [&curves = ability.curves(), weights = weighted_power(ability.posterior(), 0.0, 0)](
                         ItemIndex item) { return dot(weights, curves.information()[item]); };
  return {.of = merit, .reads = ability.curves().information()};
}

Merit expected_variance_reduction(const AbilityTracker& ability) {
  const irt::GridDistribution& posterior = ability.posterior();
  const double mean = posterior.mean();
  const auto merit = [&curves = ability.curves(), mean, variance = std::pow(posterior.sd(), 2),
                      weights = weighted_power(posterior, mean, 0), offsets = weighted_power(posterior, mean, 1),
                      squares = weighted_power(posterior, mean, 2)](ItemIndex item) {
    const Curve& curve = curves.probability()[item];
    const double right = strictly_a_chance(dot(weights, curve));
    const double shift = dot(offsets, curve);
    const double spread = dot(squares, curve);
    const double if_right = spread / right - std::pow(shift / right, 2);
    const double if_wrong = (variance - spread) / (1.0 - right) - std::pow(shift / (1.0 - right), 2);
    const double at_mean = irt::probability(curves.items()[item], mean);
    return variance - (at_mean * if_right + (1.0 - at_mean) * if_wrong);
  };
  return {.of = merit, .reads = ability.curves().probability()};
}

/// An answer is expected to remove the share r = Cov(theta, P)^2 / (p (1 - p) Var(theta)) of the variance, where p is
/// the posterior mean of P. That raises the precision by r / (1 - r) of itself.
Merit expected_precision_gain(const AbilityTracker& ability) {
  const irt::GridDistribution& posterior = ability.posterior();
  const auto merit = [&curves = ability.curves(), variance = std::pow(posterior.sd(), 2),
                      weights = weighted_power(posterior, 0.0, 0),
                      offsets = weighted_power(posterior, posterior.mean(), 1)](ItemIndex item) {
    const Curve& curve = curves.probability()[item];
    const double right = strictly_a_chance(dot(weights, curve));
    const double covariance = dot(offsets, curve);
    const double removed = strictly_a_chance(covariance * covariance / (right * (1.0 - right) * variance));
    return removed / (1.0 - removed) / variance;
  };
  return {.of = merit, .reads = ability.curves().probability()};
}

void prefetch(const Curve& curve) {
  constexpr std::size_t kNodesPerCacheLine = 16;
  for (std::size_t node = 0; node < kAbilityNodes; node += kNodesPerCacheLine) {
    __builtin_prefetch(&curve[node]);
  }
  __builtin_prefetch(&curve.back());
}

struct RankedItem {
  double merit = 0.0;
  double lot = 0.0;
  ItemIndex item = 0;

  friend auto operator<=>(const RankedItem&, const RankedItem&) = default;
};

}  // namespace

double lot(std::uint64_t seed, ItemIndex item) { return irt::Random(seed, item).uniform(); }

Merit merit_by_rule(data::SelectionRule rule, const AbilityTracker& ability, std::uint64_t seed) {
  // As the posterior narrows past what the grid resolves, the rules that integrate over it all tend to mfi.
  const auto on_grid = [&](Merit (*merit)(const AbilityTracker&)) {
    return ability.fits_grid() ? merit(ability) : fisher_information(ability);
  };
  switch (rule) {
    case data::SelectionRule::automatic:
      return on_grid(expected_precision_gain);
    case data::SelectionRule::mfi:
      return fisher_information(ability);
    case data::SelectionRule::mpwi:
      return on_grid(posterior_weighted_information);
    case data::SelectionRule::mepv:
      return on_grid(expected_variance_reduction);
    case data::SelectionRule::random:
      break;
  }
  return {.of = [seed](ItemIndex item) { return lot(seed, item); }};
}

Merit calibration_merit(const AbilityTracker& ability) {
  const auto merit = [items = ability.curves().items(), theta = ability.estimate().ability](ItemIndex item) {
    const irt::ItemPosterior& posterior = items[item];
    const irt::Item unit_slope{.b = -irt::averaged_log_odds(posterior, theta), .c = posterior.guessing};
    return irt::log_odds_variance(posterior, theta) * irt::information(unit_slope, 0.0);
  };
  return {.of = merit};
}

Merit practice_merit(const AbilityTracker& ability, std::uint64_t seed) {
  constexpr double kAim = 0.7;
  constexpr double kLeeway = 0.15;
  const auto merit = [items = ability.curves().items(), theta = ability.estimate().ability, seed](ItemIndex item) {
    return kLeeway * lot(seed, item) - std::abs(irt::probability(items[item], theta) - kAim);
  };
  return {.of = merit};
}

std::optional<ItemIndex> best_item(std::span<const ItemIndex> candidates, const Merit& merit, std::uint64_t seed,
                                   const Discount& discount) {
  std::vector<RankedItem> queue;
  queue.reserve(candidates.size());
  constexpr std::size_t kFetchedAhead = 8;
  for (const ItemIndex item : candidates) {
    if (!merit.reads.empty() && queue.size() + kFetchedAhead < candidates.size()) {
      prefetch(merit.reads[candidates[queue.size() + kFetchedAhead]]);
    }
    queue.push_back({.merit = merit.of(item), .lot = lot(seed, item), .item = item});
  }
  std::ranges::make_heap(queue);
  std::optional<RankedItem> best;
  while (!queue.empty() && (!best || queue.front() > *best)) {
    RankedItem contender = queue.front();
    std::ranges::pop_heap(queue);
    queue.pop_back();
    if (const std::optional<double> left = discount ? discount(contender.item, contender.merit) : contender.merit) {
      contender.merit = *left;
      best = std::max(best.value_or(contender), contender);
    }
  }
  return best ? std::optional(best->item) : std::nullopt;
}

std::optional<ItemIndex> next_item(const CurveTable& curves, std::span<const irt::Response> responses,
                                   data::SelectionRule rule, std::uint64_t seed) {
  AbilityTracker ability(curves);
  std::vector<bool> answered(curves.items().size());
  for (const irt::Response response : responses) {
    ability.update(response);
    answered[response.item()] = true;
  }
  std::vector<ItemIndex> candidates;
  for (ItemIndex item = 0; item < answered.size(); ++item) {
    if (!answered[item]) {
      candidates.push_back(item);
    }
  }
  return best_item(candidates, merit_by_rule(rule, ability, seed), seed);
}

}  // namespace ogive::engine
