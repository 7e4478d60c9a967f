#pragma once

#include <array>
#include <string_view>

#include "ogive/engine/exam/options.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// In the order of PracticeSource.
using QuizCounts = std::array<int, kPracticeSources.size()>;

/// The longest quiz that each source could give now, within the options' other limits.
[[nodiscard]] QuizCounts count_quiz_questions(const Exam& exam, std::string_view learner, SessionOptions options);

}  // namespace ogive::engine
