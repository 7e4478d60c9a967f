#pragma once

#include <string>

#include "ogive/engine/session/views.hpp"
#include "ogive/tools/cli/styled_text.hpp"

// The parts of a question in words, for the terminal.

namespace ogive::tools {

/// The numbered prompts and the lettered choices, and a blank line. Empty if there are none.
[[nodiscard]] std::string parts_text(const engine::Question& question);
/// The form of an answer, such as "TEXT | NUMBER | LETTER".
[[nodiscard]] std::string answer_pattern(const engine::Question& question);
/// A sentence on what to type.
[[nodiscard]] std::string how_to_answer(const engine::Question& question);
/// Each part's mark, answer and accepted answers.
[[nodiscard]] StyledText marked_parts_text(const engine::ReviewedQuestion& reviewed);

/// A mark in words, such as "Partly right: 2 of 3 marks.", at the start of a wrapped paragraph.
[[nodiscard]] StyledText marked_paragraph(const std::string& label, bool answered, int score, int max_score,
                                          const std::string& rest);

}  // namespace ogive::tools
