#pragma once

#include "ogive/engine/readiness/guidance.hpp"
#include "ogive/tools/cli/styled_text.hpp"

namespace ogive::tools {

/// The learner's report in brief, for the terminal: verdict, likely score, domains, trend, plan and assumptions.
/// The commands that it suggests start with `program`, such as "ogive --db maths.db ".
[[nodiscard]] StyledText readiness_summary(const engine::Guidance& guidance, const std::string& program);

/// The same for a learner's readiness now, without storing it: finishing a session has already done so.
[[nodiscard]] StyledText readiness_summary(const engine::Exam& exam, std::string_view learner,
                                           const std::string& program);

[[nodiscard]] Style verdict_style(analytics::Verdict verdict);

}  // namespace ogive::tools
