#pragma once

#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// What a learner's past says about what to practise.
struct PracticePlan {
  std::vector<double> shares;        // Of the pool's domains, tilted toward the weak ones.
  std::vector<data::ItemIndex> due;  // Earlier misses to bring back, the longest overdue first.
  std::vector<irt::Response> marks;  // Recent first attempts, which say how hard the questions should be.
};

/// A miss is due in the next session, and then 1, 3, 7 and 21 days after each right answer; another miss starts over
/// (Leitner's boxes). `history` is oldest first.
[[nodiscard]] std::vector<data::ItemIndex> due_for_review(const data::Bank& bank,
                                                          std::span<const data::Response> history, data::Time now);

[[nodiscard]] PracticePlan plan_practice(const ItemPool& pool, const data::SessionRules& rules,
                                         std::span<const data::Response> history, data::Time now);

/// Whether the item is within the domain and topic that practice is limited to, if any.
[[nodiscard]] bool in_focus(const data::Item& item, const data::SessionRules& rules);

}  // namespace ogive::engine
