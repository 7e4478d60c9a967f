#pragma once

#include <vector>

#include "ogive/engine/exam/options.hpp"
#include "ogive/tools/cli/invocation.hpp"

namespace ogive::tools {

[[nodiscard]] Flag selection_rule_flag();

/// `own` and then the flags that shape an exam, live or simulated.
[[nodiscard]] std::vector<Flag> exam_design_flags(std::vector<Flag> own);
/// --learner, `own`, those, and the flags that only a live session has.
[[nodiscard]] std::vector<Flag> live_session_flags(std::vector<Flag> own = {});

[[nodiscard]] engine::SessionOptions session_options_of(const Invocation& invocation);

}  // namespace ogive::tools
