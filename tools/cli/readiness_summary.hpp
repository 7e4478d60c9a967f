#pragma once

#include <string>

#include "ogive/engine/readiness/guidance.hpp"

namespace ogive::tools {

/// The learner's report in brief, for the terminal: verdict, likely score, domains, trend, plan and assumptions.
[[nodiscard]] std::string readiness_summary(const engine::Guidance& guidance);

/// The same for a learner's readiness now, without storing it: finishing a session has already done so.
[[nodiscard]] std::string readiness_summary(const engine::Exam& exam, std::string_view learner);

}  // namespace ogive::tools
