#pragma once

#include <string>
#include <vector>

#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/options.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// What sets a quiz apart: practice that is limited to certain questions.

namespace ogive::engine {

/// Lists in the rules the questions that are missed, due or bookmarked now, so that later answers and bookmarks leave
/// the quiz as it is. Returns how many questions practice under those rules can ask.
int fix_quiz_questions(const Exam& exam, const ItemPool& pool, data::RowId learner, const Circumstances& circumstances,
                       data::SessionRules& rules);

/// Why there is nothing to ask.
[[nodiscard]] std::string describe_empty_quiz(const SessionOptions& options);

/// A sentence on a quiz that is shorter than was asked for, or none.
[[nodiscard]] std::vector<std::string> short_quiz_warnings(const SessionOptions& options,
                                                           const data::SessionRules& rules);

[[nodiscard]] PracticeLimits limits_of(const data::Bank& bank, const data::SessionRules& rules);

}  // namespace ogive::engine
