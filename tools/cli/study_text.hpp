#pragma once

#include <string>

#include "ogive/analytics/reports/class_view.hpp"
#include "ogive/engine/study/study.hpp"

// How one learner's study and a whole class's are going, in sentences for the terminal.

namespace ogive::tools {

/// The exam's date, the chance of passing on it, and the advice.
[[nodiscard]] std::string pace_text(const engine::Study& study);

/// How many learners have each verdict.
[[nodiscard]] std::string class_totals_text(const analytics::ClassView& view);

[[nodiscard]] std::string teach_next_text(const analytics::ClassDomain& domain);

}  // namespace ogive::tools
