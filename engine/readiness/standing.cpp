#include "ogive/engine/readiness/standing.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "ogive/engine/learners/sittings.hpp"

namespace ogive::engine {
namespace {

/// A review gains more where the exam asks more and the learner is weaker, once the question has been forgotten, and if
/// it is within their reach.
double worth_of_review(const analytics::Belief& belief, data::ItemIndex item, double chance) {
  const analytics::ExamModel& model = belief.model();
  const std::uint32_t domain = model.domain_of(item);
  const double weight = model.score_weight(domain) / static_cast<double>(model.domain_sizes()[domain]);
  return weight * std::exp(-belief.level_at(item).mean) * (1.0 - chance) * belief.chance_right(item);
}

/// A question that the learner has ever missed is due while their last answer to it is a miss, and again whenever
/// their chance of getting it right has faded. Misses come first, and of each kind those that are worth most.
std::vector<data::ItemIndex> due_for_review(const analytics::Belief& belief, const History& history,
                                            const std::vector<bool>& last_right, data::Time now) {
  constexpr double kFaded = 0.85;
  std::vector<bool> missed(last_right.size());
  for (const Attempt& attempt : history.attempts) {
    missed[attempt.item] = missed[attempt.item] || !attempt.is_right();
  }
  const Diary diary = diary_of(history);
  std::vector<std::pair<std::pair<bool, double>, data::ItemIndex>> by_urgency;
  for (data::ItemIndex item = 0; item < missed.size(); ++item) {
    if (missed[item] && belief.model().design().items[item].in_use) {
      const double chance = belief.chance_right(item, diary.recall(item, now));
      if (!last_right[item] || chance < kFaded) {
        by_urgency.emplace_back(std::pair<bool, double>(last_right[item], -worth_of_review(belief, item, chance)),
                                item);
      }
    }
  }
  std::ranges::sort(by_urgency);
  std::vector<data::ItemIndex> due(by_urgency.size());
  std::ranges::transform(by_urgency, due.begin(), [](const auto& entry) { return entry.second; });
  return due;
}

}  // namespace

std::set<data::ItemIndex> missed_in(const History& history) {
  std::set<data::ItemIndex> items;
  for (const Attempt& attempt : history.attempts) {
    if (attempt.is_right()) {
      items.erase(attempt.item);
    } else {
      items.insert(attempt.item);
    }
  }
  return items;
}

Standing meetings_in(const History& history, std::size_t item_count) {
  Standing standing{.meetings = std::vector<std::uint32_t>(item_count), .last_right = std::vector<bool>(item_count)};
  for (const Attempt& attempt : history.attempts) {
    ++standing.meetings[attempt.item];
    standing.last_right[attempt.item] = attempt.is_right();
  }
  for (const data::MockQuestion& question : history.mock_questions) {
    standing.meetings[question.item] += question.key_shown_at ? 1 : 0;
  }
  return standing;
}

Standing standing_of(const analytics::Belief& belief, const History& history, data::Time now) {
  Standing standing = meetings_in(history, belief.model().design().items.size());
  const irt::Normal overall = belief.levels().back();
  standing.ability = belief.model().ability_at(overall);
  standing.leads.resize(standing.meetings.size());
  standing.topics.resize(standing.meetings.size());
  const analytics::ExamModel& model = belief.model();
  // Questions with the same domain and topics have the same lead. This is the latest, by first topic or else by domain.
  const std::size_t domains = model.design().domains.size();
  std::vector<std::optional<std::size_t>> latest(domains + model.design().topics.size());
  for (std::size_t item = 0; item < standing.leads.size(); ++item) {
    const std::span<const std::uint32_t> topics = model.topics_of(item);
    standing.topics[item] = topics.empty() ? 0 : topics.front() + 1;
    const std::optional<std::size_t> other =
        std::exchange(latest[topics.empty() ? model.domain_of(item) : domains + topics.front()], item);
    const bool alike = other && model.domain_of(*other) == model.domain_of(item) &&
                       std::ranges::equal(model.topics_of(*other), topics);
    standing.leads[item] =
        alike ? standing.leads[*other] : static_cast<float>(belief.level_at(item).mean - overall.mean);
  }
  standing.reviews = due_for_review(belief, history, standing.last_right, now);
  return standing;
}

}  // namespace ogive::engine
