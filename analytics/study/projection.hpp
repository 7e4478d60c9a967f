#pragma once

#include "ogive/analytics/study/growth.hpp"

namespace ogive::analytics {

/// The chance of passing after `effort` more study, which never lowers it. The belief has waited until the exam.
[[nodiscard]] double pass_probability_with_study(const Belief& belief, const Growth& growth, double effort);

/// The same, with the 90% range of what that chance will turn out to be.
[[nodiscard]] irt::Range project_pass_probability(const Belief& belief, const Growth& growth, double effort);

}  // namespace ogive::analytics
