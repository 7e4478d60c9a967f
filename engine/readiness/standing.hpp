#pragma once

#include "ogive/analytics/readiness/belief.hpp"
#include "ogive/engine/exam/practice.hpp"

namespace ogive::engine {

/// The belief, which rests on `counted`, in the terms of practice. The result refers to the belief's model.
[[nodiscard]] Standing standing_of(const analytics::Belief& belief, const analytics::CountedAnswers& counted);

}  // namespace ogive::engine
