#include "ogive/engine/exam/selection/merit.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <vector>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

using data::ItemIndex;

void prefetch(const irt::Curve& curve) {
  constexpr std::size_t kNodesPerCacheLine = 16;
  for (std::size_t node = 0; node < irt::Curve::kNodes; node += kNodesPerCacheLine) {
    __builtin_prefetch(&curve[node]);
  }
  __builtin_prefetch(&curve.values.back());
}

struct RankedItem {
  double merit = 0.0;
  double lot = 0.0;
  ItemIndex item = 0;

  friend auto operator<=>(const RankedItem&, const RankedItem&) = default;
};

}  // namespace

irt::Curve weighted_power(const irt::GridDistribution& posterior, double centre, int power) {
  constexpr double kNegligible = 1e-15;
  irt::Curve curve{};
  for (std::size_t node = 0; node < irt::Curve::kNodes; ++node) {
    if (posterior.weights[node] > kNegligible) {
      curve[node] = static_cast<float>(posterior.weights[node] * std::pow(posterior.nodes[node] - centre, power));
    }
  }
  return curve;
}

double lot(std::uint64_t seed, ItemIndex item) { return irt::Random(seed, item).uniform(); }

Merit calibration_merit(const irt::Posterior& ability) {
  const auto merit = [items = ability.table().items(), theta = ability.estimate().ability](ItemIndex item) {
    const irt::ItemPosterior& posterior = items[item];
    const irt::Item unit_slope{.b = -irt::averaged_log_odds(posterior, theta), .c = posterior.guessing};
    return irt::log_odds_variance(posterior, theta) * irt::information(unit_slope, 0.0);
  };
  return {.of = merit};
}

std::optional<ItemIndex> best_item(std::span<const ItemIndex> candidates, const Merit& merit, std::uint64_t seed,
                                   const Discount& discount) {
  std::vector<RankedItem> queue;
  queue.reserve(candidates.size());
  constexpr std::size_t kFetchedAhead = 8;
  for (const ItemIndex item : candidates) {
    if (merit.reads && queue.size() + kFetchedAhead < candidates.size()) {
      prefetch(merit.reads(candidates[queue.size() + kFetchedAhead]));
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

}  // namespace ogive::engine
