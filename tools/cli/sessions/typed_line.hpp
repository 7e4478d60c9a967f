#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "ogive/engine/session/views.hpp"

namespace ogive::tools {

/// What a learner means by a line in the terminal.
struct TypedLine {
  enum class Kind { answer, quit, help, list, submit, skip, back, flag, clear, go, passage, bookmark, note };

  Kind kind = Kind::answer;
  std::string answer;        // Or the note.
  std::optional<int> score;  // In place of the answer, for a bare item.
  std::size_t position = 0;  // Where to go.
};

/// A command is its word after a slash. Where the question has no parts, so that no word could be its answer, the
/// slash may be left out. An answer that spells a command with its slash takes one more.
[[nodiscard]] TypedLine read_typed_line(const std::string& line, const engine::Question& question, bool in_mock);

}  // namespace ogive::tools
