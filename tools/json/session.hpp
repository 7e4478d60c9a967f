#pragma once

#include "ogive/engine/quizzes/search.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/tools/json/json.hpp"

// All of these are safe to send to the session's own learner.

namespace ogive::tools {

[[nodiscard]] Json asked_question_json(const engine::Question& question);
[[nodiscard]] Json session_summary_json(const engine::SessionSummary& summary);
/// The summary's fields and ability, ability_se, question, sheet, feedback, too_late and warnings.
[[nodiscard]] Json session_json(const engine::SessionView& view);
/// The summary's fields and questions.
[[nodiscard]] Json session_review_json(const engine::SessionReview& review);
[[nodiscard]] Json opened_question_json(const engine::OpenedQuestion& opened);

}  // namespace ogive::tools
