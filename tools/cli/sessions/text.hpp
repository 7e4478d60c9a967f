#pragma once

#include <string>

#include "ogive/engine/session/views.hpp"
#include "ogive/tools/cli/styled_text.hpp"

// Sessions in words, for the terminal.

namespace ogive::tools {

[[nodiscard]] std::string stem_and_options(const engine::Question& question);
/// The open question, under a heading that shows the progress.
[[nodiscard]] std::string question_text(const engine::SessionView& view);
/// The mark, the key and the explanations.
[[nodiscard]] StyledText feedback_text(const engine::ReviewedQuestion& reviewed);
/// What follows the count right, such as ", 7 of 9 points". Empty where it would say the same.
[[nodiscard]] std::string points_text(const engine::SessionScore& score);
/// How a finished session ended, and its score.
[[nodiscard]] std::string ending_text(const engine::SessionSummary& summary);
/// Which of a mock's questions are unanswered or flagged.
[[nodiscard]] std::string sheet_text(const engine::SessionView& view);
[[nodiscard]] StyledText review_text(const engine::SessionReview& review, bool misses_only);
/// The chance of passing as it stood when the session ended; empty if there is nothing to say.
[[nodiscard]] std::string chance_text(const engine::SessionReview& review);

}  // namespace ogive::tools
