#pragma once

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

/// What an answer to a question met before teaches, where one to a new question teaches 1.
inline constexpr double kRepeatEffort = 0.5;

/// How one learner's level rises with study: by `rate` times a logarithm of their effort.
struct Growth {
  irt::Normal rate;
  double effort = 0.0;  // So far, in new questions.

  /// The levels that a rate of 1 gains from this much more effort.
  [[nodiscard]] double reach(double more_effort) const;
};

/// From how the learner's answers to new questions have improved. It starts from what the calibration learned of other
/// learners, or else from a default. The belief rests on `counted`.
[[nodiscard]] Growth estimate_growth(const Belief& belief, const CountedAnswers& counted);

}  // namespace ogive::analytics
