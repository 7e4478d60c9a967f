#include "ogive/engine/exam/selection/merit.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <utility>
#include <vector>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

using data::ItemIndex;

constexpr double kEndless = std::numeric_limits<double>::infinity();

struct RankedItem {
  double merit = 0.0;
  double lot = 0.0;
  ItemIndex item = 0;

  friend auto operator<=>(const RankedItem&, const RankedItem&) = default;
};

/// Numbers that put the candidates in the order of their merit.
std::vector<double> places_of(std::span<const ItemIndex> candidates, const Merit& merit) {
  if (merit.order) {
    return merit.order(candidates);
  }
  std::vector<double> places(candidates.size());
  for (std::size_t number = 0; number < candidates.size(); ++number) {
    if (merit.reads && number + kFetchedAhead < candidates.size()) {
      prefetch(merit.reads(candidates[number + kFetchedAhead]));
    }
    places[number] = merit.of(candidates[number]);
  }
  return places;
}

/// A value that a few dozen of them reach, found without sorting: the least of the highest in each of some stretches.
double threshold_of_leaders(std::span<const double> places) {
  constexpr std::size_t kStretches = 16;
  const std::size_t length = places.size() / kStretches;
  double threshold = length == 0 ? -kEndless : kEndless;
  for (std::size_t stretch = 0; stretch < kStretches && length > 0; ++stretch) {
    threshold = std::min(threshold, std::ranges::max(places.subspan(stretch * length, length)));
  }
  return threshold;
}

/// Lets the queue's items contend, the highest first, until none could beat `best`. True if that left some of less
/// merit.
bool contend(std::vector<RankedItem> queue, const Discount& discount, std::optional<RankedItem>& best) {
  std::ranges::make_heap(queue);
  while (!queue.empty() && (!best || queue.front() > *best)) {
    RankedItem contender = queue.front();
    std::ranges::pop_heap(queue);
    queue.pop_back();
    if (const std::optional<double> left = discount ? discount(contender.item, contender.merit) : contender.merit) {
      contender.merit = *left;
      best = std::max(best.value_or(contender), contender);
    }
  }
  return best && !queue.empty() && queue.front().merit < best->merit;
}

std::optional<RankedItem> best_leaders_first(std::span<const ItemIndex> candidates, const Merit& merit,
                                             std::uint64_t seed, const Discount& discount) {
  const std::vector<double> places = places_of(candidates, merit);
  const double threshold = threshold_of_leaders(places);
  std::optional<RankedItem> best;
  for (const bool leaders : {true, false}) {
    std::vector<RankedItem> queue;
    for (std::size_t number = 0; number < candidates.size(); ++number) {
      if (const ItemIndex item = candidates[number]; (places[number] >= threshold) == leaders) {
        queue.push_back({.merit = merit.order ? merit.of(item) : places[number], .lot = lot(seed, item), .item = item});
      }
    }
    if (contend(std::move(queue), discount, best)) {
      break;
    }
  }
  return best;
}

std::optional<RankedItem> best_by_bound(std::span<const ItemIndex> candidates, const Merit& merit, std::uint64_t seed) {
  std::optional<RankedItem> best;
  for (const ItemIndex item : candidates) {
    if (!best || merit.at_most(item) >= best->merit) {
      const RankedItem contender{.merit = merit.of(item), .lot = lot(seed, item), .item = item};
      best = std::max(best.value_or(contender), contender);
    }
  }
  return best;
}

}  // namespace

irt::Curve weighted_power(const irt::GridDistribution& posterior, double centre, int power) {
  constexpr double kNegligible = 1e-15;
  irt::Curve curve{};
  for (std::size_t node = 0; node < irt::Curve::kNodes; ++node) {
    if (posterior.weights[node] > kNegligible) {
      double factor = 1.0;
      for (int times = 0; times < power; ++times) {
        factor *= posterior.nodes[node] - centre;
      }
      curve[node] = static_cast<float>(posterior.weights[node] * factor);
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
  const std::optional<RankedItem> best = merit.at_most && !discount
                                             ? best_by_bound(candidates, merit, seed)
                                             : best_leaders_first(candidates, merit, seed, discount);
  return best ? std::optional(best->item) : std::nullopt;
}

}  // namespace ogive::engine
