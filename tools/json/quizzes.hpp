#pragma once

#include "ogive/engine/quizzes/search.hpp"
#include "ogive/engine/quizzes/suggestions.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// Null where there are none.
[[nodiscard]] Json limits_json(const engine::PracticeLimits& limits);
/// community, learners and community_prefers.
[[nodiscard]] Json crowds_json(const engine::Crowds& crowds);
[[nodiscard]] Json question_note_json(const engine::QuestionNote& note);
[[nodiscard]] Json met_question_json(const engine::MetQuestion& met);
[[nodiscard]] Json suggestion_json(const engine::Suggestion& line);

}  // namespace ogive::tools
