#include "ogive/engine/exam/practice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "ogive/engine/first_attempts.hpp"

namespace ogive::engine {
namespace {

constexpr data::Time kSecondsPerDay = 86'400;
constexpr std::array<data::Time, 5> kReviewAfterDays{0, 1, 3, 7, 21};

/// Each domain's share of misses, shrunk toward the learner's overall share.
std::vector<double> domain_miss_rates(const ItemPool& pool, std::span<const irt::Response> marks) {
  constexpr double kPriorAnswers = 4.0;
  std::vector<double> misses(pool.domains.size());
  std::vector<double> answers(pool.domains.size());
  for (const irt::Response mark : marks) {
    misses[pool.items[mark.item()].domain] += mark.correct() ? 0.0 : 1.0;
    answers[pool.items[mark.item()].domain] += 1.0;
  }
  const double overall =
      (std::accumulate(misses.begin(), misses.end(), 0.0) + 1.0) / (static_cast<double>(marks.size()) + 2.0);
  for (std::size_t domain = 0; domain < misses.size(); ++domain) {
    misses[domain] = (misses[domain] + kPriorAnswers * overall) / (answers[domain] + kPriorAnswers);
  }
  return misses;
}

std::vector<double> practice_shares(const ItemPool& pool, const data::SessionRules& rules,
                                    std::span<const irt::Response> marks) {
  std::vector<double> shares = domain_miss_rates(pool, marks);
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

}  // namespace

std::vector<data::ItemIndex> due_for_review(const data::Bank& bank, std::span<const data::Response> history,
                                            data::Time now) {
  struct Box {
    std::size_t level = 0;
    data::Time due_at = 0;
  };
  std::map<data::ItemIndex, Box> boxes;
  for (const data::Response& response : history) {
    const data::Time time = response.time.value_or(0);
    const auto box = boxes.find(response.item);
    if (!(data::outcome_today(bank[response.item], response) == data::Outcome::right)) {
      boxes[response.item] = {.due_at = time};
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

PracticePlan plan_practice(const ItemPool& pool, const data::SessionRules& rules,
                           std::span<const data::Response> history, data::Time now) {
  constexpr std::size_t kRecentAnswers = 200;
  const std::vector<data::Response> firsts = first_attempts(pool.bank(), history);
  PracticePlan plan{.due = due_for_review(pool.bank(), history, now),
                    .marks = marks_of(std::span(firsts).last(std::min(firsts.size(), kRecentAnswers)))};
  plan.shares = practice_shares(pool, rules, plan.marks);
  return plan;
}

bool in_focus(const data::Item& item, const data::SessionRules& rules) {
  return (rules.domain.empty() || item.domain == rules.domain) &&
         (rules.topic.empty() || std::ranges::find(item.topics, rules.topic) != item.topics.end());
}

}  // namespace ogive::engine
