#pragma once

#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// The last step before a question goes to a learner. A picture thus reaches them only within a text that they may see.

namespace ogive::engine {

[[nodiscard]] Question with_pictures(const Exam& exam, Question question);
[[nodiscard]] ReviewedQuestion with_pictures(const Exam& exam, ReviewedQuestion reviewed);

}  // namespace ogive::engine
