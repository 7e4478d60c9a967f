#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/assembler.hpp"
#include "ogive/engine/history/history.hpp"

namespace ogive::engine {

/// What is believed of a learner, as far as practice needs it.
struct Standing {
  irt::Normal ability;
  /// How far their level in the item's domain and weakest topic lies above their overall level, in population SDs.
  std::function<double(data::ItemIndex)> lead = [](data::ItemIndex) { return 0.0; };
};

/// The one rule for what to practise: a question that the learner has about seven chances in ten of getting right,
/// and sooner one on what they are weak in.
[[nodiscard]] Objective within_reach(Standing standing);

/// Shares of the pool's domains, tilted toward those in which the learner has lately missed most.
[[nodiscard]] std::vector<double> practice_shares(const ItemPool& pool, const data::SessionRules& rules,
                                                  std::span<const Attempt> attempts);

/// A miss is due in the next session, and then 1, 3, 7 and 21 days after each right answer; another miss starts over
/// (Leitner's boxes). The longest overdue comes first.
[[nodiscard]] std::vector<data::ItemIndex> due_for_review(const data::Bank& bank, std::span<const Attempt> attempts,
                                                          data::Time now);

/// Whether the item is within the domain and topic that practice is limited to, if any.
[[nodiscard]] bool in_focus(const data::Item& item, const data::SessionRules& rules);

}  // namespace ogive::engine
