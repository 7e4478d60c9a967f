#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// A line of the study plan.
struct Suggestion {
  std::string kind;  // "domain", "topic" or "item".
  std::string name;  // What practice is then limited to.
  std::string title;
  std::string detail;
};

/// The lines of the plan in the learner's report.
[[nodiscard]] std::vector<Suggestion> suggest_quizzes(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
