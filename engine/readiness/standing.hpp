#pragma once

#include <set>

#include "ogive/analytics/readiness/belief.hpp"
#include "ogive/engine/exam/standing.hpp"
#include "ogive/engine/history/history.hpp"

namespace ogive::engine {

/// The questions to which their latest answer earned less than full marks.
[[nodiscard]] std::set<data::ItemIndex> missed_in(const History& history);

/// What the history alone says: which questions the learner has met.
[[nodiscard]] Standing meetings_in(const History& history, std::size_t item_count);

/// That, and all that practice asks of the belief, which rests on this history as of `now`.
[[nodiscard]] Standing standing_of(const analytics::Belief& belief, const History& history, data::Time now);

}  // namespace ogive::engine
