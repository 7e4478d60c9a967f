#pragma once

#include <vector>

#include "ogive/engine/exam/options.hpp"
#include "ogive/tools/cli/invocation.hpp"

namespace ogive::tools {

/// `own` and then the flags that shape an exam, live or simulated.
[[nodiscard]] std::vector<Flag> exam_design_flags(std::vector<Flag> own);

/// Options that contradict each other are a UsageError.
[[nodiscard]] engine::SessionOptions session_options_of(const Invocation& invocation);

}  // namespace ogive::tools
