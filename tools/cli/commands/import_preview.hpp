#pragma once

#include <string>

#include "ogive/engine/import/question_preview.hpp"

// What an import shows of its questions, for the terminal. Each is empty if there are none.

namespace ogive::tools {

[[nodiscard]] std::string first_questions_text(const engine::QuestionPreview& preview);
/// A dry run shows each beside the stored one. Afterwards a line on each of the first few is enough.
[[nodiscard]] std::string reworded_text(const engine::QuestionPreview& preview, bool dry_run);

}  // namespace ogive::tools
