#pragma once

#include <vector>

#include "ogive/engine/exam/options.hpp"
#include "ogive/tools/cli/invocation.hpp"

namespace ogive::tools {

/// `own` and then the flags that shape an exam, live or simulated.
[[nodiscard]] std::vector<Flag> exam_design_flags(std::vector<Flag> own);

/// Options that contradict each other are a UsageError.
[[nodiscard]] engine::SessionOptions session_options_of(const Invocation& invocation);

/// --domain, --topic and --item, which may be repeated, and then `own`. They stand for the fields of limit_fields().
[[nodiscard]] std::vector<Flag> limit_flags(const std::vector<Flag>& own = {});
[[nodiscard]] Words limit_fields();

}  // namespace ogive::tools
