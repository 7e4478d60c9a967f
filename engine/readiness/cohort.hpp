#pragma once

#include <string_view>

#include "ogive/analytics/readiness/cohort.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// How all the learners, or those of a `group`, stand in each domain. Throws Error::not_found for an unknown group.
[[nodiscard]] analytics::Cohort assess_cohort(const Exam& exam, std::string_view group = {});

}  // namespace ogive::engine
