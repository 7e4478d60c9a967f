#include "ogive/analytics/audit/statistics/contrasts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "ogive/analytics/audit/statistics/significance.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr std::size_t kLeastPerSide = 25;

/// One way to divide an item's responses in two.
struct Split {
  std::size_t kind = 0;  // Splits of one kind share a baseline across the bank.
  double weight = 1.0;   // Its share of the item's error rate.
  std::uint32_t group = 0;
  std::int64_t since = 0;
  MatchedTables tables;
};

std::vector<Split> splits_by_group(std::span<const Observation> observations) {
  MatchedTables everyone;
  std::map<std::uint32_t, std::vector<const Observation*>> groups;
  for (const Observation& observation : observations) {
    if (observation.group != 0) {
      everyone.add(observation, false);
      groups[observation.group].push_back(&observation);
    }
  }
  if (groups.size() == 2) {
    groups.erase(groups.begin());  // Its test would mirror the other's.
  }
  std::erase_if(groups, [](const auto& group) { return group.second.size() < kLeastPerSide; });
  std::vector<Split> splits;
  for (const auto& [group, members] : groups) {
    Split& split = splits.emplace_back(
        Split{.kind = group, .weight = 1.0 / static_cast<double>(groups.size()), .group = group, .tables = everyone});
    for (const Observation* member : members) {
      split.tables.add(*member, false, -1);
      split.tables.add(*member, true);
    }
  }
  return splits;
}

/// The time that puts as nearly `share` of the sorted times before it as ties allow.
std::int64_t dividing_time(const std::vector<std::int64_t>& times, double share) {
  const auto wanted = times.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(times.size()));
  const auto [first, end] = std::ranges::equal_range(times, *wanted);
  const bool after_ties = end != times.end() && (first == times.begin() || end - wanted < wanted - first);
  return after_ties ? *end : *first;
}

std::vector<Split> splits_by_time(std::span<const Observation> observations, const Log& log) {
  // The share of responses before each date, and its weight. The middle has the most power, so it gets the most.
  constexpr std::array<std::pair<double, double>, 5> kDates{
      {{0.5, 0.6}, {0.25, 0.1}, {0.75, 0.15}, {0.1, 0.05}, {0.9, 0.1}}};
  std::vector<std::pair<std::int64_t, const Observation*>> timed;
  std::vector<std::int64_t> times;
  for (const Observation& observation : observations) {
    if (observation.position < log.times.size() && log.times[observation.position] != kNoTime) {
      timed.emplace_back(times.emplace_back(log.times[observation.position]), &observation);
    }
  }
  std::vector<Split> splits;
  if (times.size() < 2 * kLeastPerSide) {
    return splits;
  }
  std::ranges::sort(times);
  for (const auto& [share, weight] : kDates) {
    Split& split =
        splits.emplace_back(Split{.kind = splits.size(), .weight = weight, .since = dividing_time(times, share)});
    for (const auto& [time, observation] : timed) {
      split.tables.add(*observation, time >= split.since);
    }
  }
  return splits;
}

/// What every item shares is no fault of any one: learners improve with practice, and a few shifted items pull the
/// matching ability their way. The median stands for that, where there are enough items to trust it.
std::map<std::size_t, double> baselines_by_kind(const std::vector<std::vector<Split>>& splits) {
  constexpr std::size_t kLeastItems = 10;
  std::map<std::size_t, std::vector<double>> effects;
  for (const std::vector<Split>& of_item : splits) {
    for (const Split& split : of_item) {
      if (const std::optional<Contrast> contrast = split.tables.contrast()) {
        effects[split.kind].push_back(contrast->log_odds);
      }
    }
  }
  std::map<std::size_t, double> baselines;
  for (const auto& [kind, values] : effects) {
    baselines[kind] = values.size() >= kLeastItems ? median(values) : 0.0;
  }
  return baselines;
}

std::vector<std::optional<Contrast>> surest_contrasts(
    const ObservedLog& observed, const std::function<std::vector<Split>(std::span<const Observation>)>& split_up) {
  std::vector<std::vector<Split>> splits(observed.items.size());
  irt::parallel_for(splits.size(), [&](std::size_t item) { splits[item] = split_up(observed.items[item]); });
  std::map<std::size_t, double> baselines = baselines_by_kind(splits);
  std::vector<std::optional<Contrast>> surest(splits.size());
  for (std::size_t item = 0; item < splits.size(); ++item) {
    for (const Split& split : splits[item]) {
      std::optional<Contrast> contrast = split.tables.contrast(baselines[split.kind]);
      if (!contrast) {
        continue;
      }
      contrast->p = std::min(1.0, contrast->p / split.weight);
      contrast->group = split.group;
      contrast->since = split.since;
      if (!surest[item] || contrast->p < surest[item]->p) {
        surest[item] = contrast;
      }
    }
  }
  return surest;
}

}  // namespace

char Contrast::ets_class() const {
  const double size = std::abs(delta());
  if (size < 1.0 || p >= 0.05) {
    return 'A';
  }
  return size >= 1.5 && size - 1.0 > irt::kZ90 * 2.35 * se ? 'C' : 'B';
}

void MatchedTables::add(const Observation& observation, bool first_side, int count) {
  const float stratum = std::clamp(4.0F * observation.ability + kStrata / 2.0F, 0.0F, kStrata - 1.0F);
  auto& [cells, part_credit, partial] = strata_[static_cast<std::size_t>(stratum)];
  const double credit = observation.part_credit;
  cells[(first_side ? 0 : 2) + (observation.correct ? 0 : 1)] += count;
  part_credit[first_side ? 0 : 1] += count * credit;
  partial += count * credit * (1.0 - credit);
}

std::optional<Contrast> MatchedTables::contrast(double baseline) const {
  const double odds = std::exp(baseline);
  Contrast result;
  double concordant = 0.0;
  double discordant = 0.0;
  double null_variance = 0.0;
  std::array<double, 3> spread{};  // The three sums of Robins, Breslow & Greenland (1986).
  double matched = 0.0;
  double lost_variance = 0.0;  // Part marks vary less than right or wrong.
  for (const auto& [cells, part_credit, partial] : strata_) {
    const int first_side = cells[0] + cells[1];
    const int other_side = cells[2] + cells[3];
    result.responses += static_cast<std::size_t>(first_side);
    result.other_responses += static_cast<std::size_t>(other_side);
    if (first_side == 0 || other_side == 0) {
      continue;
    }
    const double a = cells[0] + part_credit[0];
    const double b = cells[1] - part_credit[0];
    const double c = cells[2] + part_credit[1];
    const double d = cells[3] - part_credit[1];
    const double total = first_side + other_side;
    lost_variance += (a + b) * (c + d) * partial / (total * (total - 1.0));
    concordant += a * d / total;
    discordant += b * c / total;
    null_variance += (a + b) * (c + d) * (a + c) * (b + d) / (total * total * (total - 1.0));
    spread[0] += (a + d) * a * d / (total * total);
    spread[1] += ((a + d) * b * c + (b + c) * a * d) / (total * total);
    spread[2] += (b + c) * b * c / (total * total);
    matched += a + b;
    result.share_right += a;
    result.matched_share_right += (a + b) * odds * c / (odds * c + d);
  }
  if (std::min(result.responses, result.other_responses) < kLeastPerSide || null_variance < 1.0) {
    return std::nullopt;
  }
  const double dispersion = std::max(0.01, 1.0 - lost_variance / null_variance);
  result.share_right /= matched;
  result.matched_share_right /= matched;
  // At a baseline of zero this is the Mantel-Haenszel statistic, without continuity correction.
  result.p =
      2.0 * irt::normal_tail(std::abs(concordant - odds * discordant) / std::sqrt(odds * dispersion * null_variance));
  if (concordant == 0.0 || discordant == 0.0) {
    // One side was always right or always wrong; half a pair on each side keeps the ratio finite.
    result.log_odds = std::log((concordant + 0.5) / (discordant + 0.5)) - baseline;
    result.se = std::sqrt(1.0 / (concordant + 0.5) + 1.0 / (discordant + 0.5));
    return result;
  }
  result.log_odds = std::log(concordant / discordant) - baseline;
  result.se = std::sqrt(dispersion *
                        (spread[0] / (concordant * concordant) + spread[1] / (concordant * discordant) +
                         spread[2] / (discordant * discordant)) /
                        2.0);
  return result;
}

std::vector<std::optional<Contrast>> contrast_groups(const Log& log, const ObservedLog& observed) {
  return surest_contrasts(observed, [&](std::span<const Observation> observations) {
    return log.group_names.size() < 2 ? std::vector<Split>() : splits_by_group(observations);
  });
}

std::vector<std::optional<Contrast>> contrast_periods(const Log& log, const ObservedLog& observed) {
  return surest_contrasts(observed,
                          [&](std::span<const Observation> observations) { return splits_by_time(observations, log); });
}

}  // namespace ogive::analytics::audit
