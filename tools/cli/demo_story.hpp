#pragma once

#include <string>

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/cli/styled_text.hpp"

namespace ogive::tools {

/// SQL for the latest stored forecast of the learner whom the demo follows.
[[nodiscard]] std::string demo_query();

/// What the demo's database shows, for a newcomer, and what to run next. Every figure is read from the engine.
[[nodiscard]] StyledText demo_story(const engine::Exam& exam, const std::string& program);

}  // namespace ogive::tools
