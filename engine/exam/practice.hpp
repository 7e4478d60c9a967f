#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/assembler.hpp"
#include "ogive/engine/exam/standing.hpp"

namespace ogive::engine {

/// Of a day's practice, while that many are due.
inline constexpr double kLeastReviewShare = 0.1;

/// The one rule for what to practise: a question that the learner has about seven chances in ten of getting right,
/// and sooner one on what they are weak in, or on a topic that the session has not had.
[[nodiscard]] Objective within_reach(std::shared_ptr<const Standing> standing);

/// How many reviews open a day's practice of this length: those that would gain more than a new question in their
/// place.
[[nodiscard]] int opening_reviews(const ItemPool& pool, const Standing& standing,
                                  std::span<const data::ItemIndex> kept_back, int length);

/// Shares of the pool's domains, tilted toward those in which the learner would miss most.
[[nodiscard]] std::vector<double> practice_shares(const ItemPool& pool, const data::SessionRules& rules,
                                                  const Standing& standing);

/// In the order of PracticeSource. SessionRules::only holds one of them, or nothing for the first.
inline constexpr std::array<std::string_view, 5> kPracticeSources{"all", "unseen", "missed", "due", "bookmarked"};

/// Whether the item is in one of the domains and has one of the topics that practice is limited to, if any.
[[nodiscard]] bool in_focus(const data::Item& item, const data::SessionRules& rules);

/// Bars what is outside the rules' list of items, or has been met where they ask for unseen questions.
void keep_to_quiz(const ItemPool& pool, const data::SessionRules& rules, const Standing& standing,
                  Constraints& constraints);

}  // namespace ogive::engine
