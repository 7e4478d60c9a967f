#include "ogive/engine/exam/practice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

namespace ogive::engine {
namespace {

constexpr data::Time kSecondsPerDay = 86'400;
constexpr std::array<data::Time, 5> kReviewAfterDays{0, 1, 3, 7, 21};

/// Each domain's share of misses, shrunk toward the learner's overall share.
std::vector<double> domain_miss_rates(const ItemPool& pool, std::span<const Attempt> attempts) {
  constexpr double kPriorAnswers = 4.0;
  constexpr double kRecentAnswers = 200.0;
  std::vector<double> misses(pool.domains.size());
  std::vector<double> answers(pool.domains.size());
  double counted = 0.0;
  for (const Attempt& attempt : std::views::reverse(attempts)) {
    if (attempt.label == Label::first_sight && counted < kRecentAnswers) {
      misses[pool.items[attempt.item].domain] += attempt.is_right() ? 0.0 : 1.0;
      answers[pool.items[attempt.item].domain] += 1.0;
      counted += 1.0;
    }
  }
  const double overall = (std::accumulate(misses.begin(), misses.end(), 0.0) + 1.0) / (counted + 2.0);
  for (std::size_t domain = 0; domain < misses.size(); ++domain) {
    misses[domain] = (misses[domain] + kPriorAnswers * overall) / (answers[domain] + kPriorAnswers);
  }
  return misses;
}

}  // namespace

std::vector<data::ItemIndex> due_for_review(const data::Bank& bank, std::span<const Attempt> attempts, data::Time now) {
  struct Box {
    std::size_t level = 0;
    data::Time due_at = 0;
  };
  std::map<data::ItemIndex, Box> boxes;
  for (const Attempt& attempt : attempts) {
    const data::Time time = attempt.time.value_or(0);
    const auto box = boxes.find(attempt.item);
    if (!attempt.is_right()) {
      boxes[attempt.item] = {.due_at = time};
    } else if (box != boxes.end() && ++box->second.level < kReviewAfterDays.size()) {
      box->second.due_at = time + kSecondsPerDay * kReviewAfterDays[box->second.level];
    } else if (box != boxes.end()) {
      boxes.erase(box);
    }
  }
  std::vector<data::ItemIndex> due;
  for (const auto& [item, box] : boxes) {
    if (box.due_at <= now && bank[item].status == data::ItemStatus::active) {
      due.push_back(item);
    }
  }
  std::ranges::stable_sort(due, {}, [&](data::ItemIndex item) { return boxes.at(item).due_at; });
  return due;
}

std::vector<double> practice_shares(const ItemPool& pool, const data::SessionRules& rules,
                                    std::span<const Attempt> attempts) {
  std::vector<double> shares = domain_miss_rates(pool, attempts);
  for (std::size_t domain = 0; domain < shares.size(); ++domain) {
    const bool available = std::ranges::any_of(
        pool.domains[domain].items, [&](data::ItemIndex item) { return in_focus(pool.bank()[item], rules); });
    shares[domain] = available ? pool.domains[domain].share * std::pow(shares[domain], 2) : 0.0;
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) {
    share = total > 0.0 ? share / total : 0.0;
  }
  return shares;
}

Objective within_reach(Standing standing) {
  constexpr double kAim = 0.7;
  constexpr double kLeeway = 0.15;
  constexpr double kChancePerLevel = 0.3;  // Roughly what one SD of ability adds to the chance of a right answer.
  const auto merit = [lead = std::move(standing.lead)](const Progress& progress) -> Merit {
    return {.of = [&lead, &table = progress.ability.table(), theta = progress.ability.estimate().ability,
                   seed = progress.seed](data::ItemIndex item) {
      const double ahead = lead(item);
      const double chance = irt::probability(table.items()[item], theta + table.population().sd * ahead);
      return kLeeway * lot(seed, item) - std::abs(chance - kAim) - kChancePerLevel * ahead;
    }};
  };
  return {.merit = merit, .prior = standing.ability};
}

bool in_focus(const data::Item& item, const data::SessionRules& rules) {
  return (rules.domain.empty() || item.domain == rules.domain) &&
         (rules.topic.empty() || std::ranges::find(item.topics, rules.topic) != item.topics.end());
}

}  // namespace ogive::engine
