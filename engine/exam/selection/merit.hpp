#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/irt/outcomes/posterior.hpp"

namespace ogive::engine {

/// A selection rule at one step: how much asking an item is worth. Higher is better.
struct Merit {
  std::function<double(data::ItemIndex)> of;
  /// The curve that `of` reads, if any: those of a large bank are fetched ahead from memory.
  std::function<const irt::Curve&(data::ItemIndex)> reads;
  // Optional shortcuts, each quicker than `of`. They never change which item is best.
  /// A number for each item that rises and falls with `of`: an item that is higher here is never lower there.
  std::function<std::vector<double>(std::span<const data::ItemIndex>)> order{};
  /// Never below `of`.
  std::function<double(data::ItemIndex)> at_most{};
};

/// A number in [0, 1) that the seed and the item fix, whatever else is in the pool.
[[nodiscard]] double lot(std::uint64_t seed, data::ItemIndex item);

/// The posterior's weights times (theta - centre)^power.
[[nodiscard]] irt::Curve weighted_power(const irt::GridDistribution& posterior, double centre, int power);

/// Float sums can round a chance to 0 or 1.
[[nodiscard]] inline double strictly_a_chance(double chance) { return std::clamp(chance, 1e-6, 1.0 - 1e-6); }

/// For a loop over items: asks for the memory of a curve that it will soon read.
inline void prefetch(const irt::Curve& curve) {
  constexpr std::size_t kNodesPerCacheLine = 16;
  for (std::size_t node = 0; node < irt::Curve::kNodes; node += kNodesPerCacheLine) {
    __builtin_prefetch(&curve[node]);
  }
  __builtin_prefetch(&curve.values.back());
}
inline constexpr std::size_t kFetchedAhead = 8;

/// For Merit::reads.
[[nodiscard]] inline auto chances_in(const irt::OutcomeTable& table) {
  return [&table](data::ItemIndex item) -> const irt::Curve& { return table.probabilities(item).front(); };
}

/// For a pilot: v P (1 - P) or its 3PL form, where v is the variance of the item's log-odds at the EAP. This is the
/// share by which one answer raises their precision.
[[nodiscard]] Merit calibration_merit(const irt::Posterior& ability);

/// What is left of an item's merit, never more than all of it; empty if the item may not be asked.
using Discount = std::function<std::optional<double>(data::ItemIndex, double merit)>;

/// The candidate with the most merit after the discount; ties go by lot. The discount, which may cost a look in the
/// database, is asked only for candidates that could still win.
[[nodiscard]] std::optional<data::ItemIndex> best_item(std::span<const data::ItemIndex> candidates, const Merit& merit,
                                                       std::uint64_t seed, const Discount& discount = {});

}  // namespace ogive::engine
