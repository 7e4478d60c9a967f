#pragma once

#include "ogive/analytics/readiness/level_filter.hpp"
#include "ogive/engine/history/history.hpp"

namespace ogive::engine {

/// The answers that a belief rests on, which are the first sights. A new session or a long pause starts a sitting.
[[nodiscard]] analytics::CountedAnswers counted_answers(const History& history);

}  // namespace ogive::engine
