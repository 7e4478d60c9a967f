#pragma once

#include <string>

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// For a report. The name that an exam gets when it is given none means nothing to a reader.
[[nodiscard]] inline std::string exam_title(const Exam& exam) { return exam.name() == "default" ? "" : exam.name(); }

}  // namespace ogive::engine
