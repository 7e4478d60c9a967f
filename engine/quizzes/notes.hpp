#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/workspace.hpp"

// A learner's bookmarks and notes. Nothing here shows a question, so any can be marked at any time.

namespace ogive::engine {

inline constexpr std::size_t kLongestNote = 2'000;  // Characters.

struct QuestionNote {
  std::string item;
  bool bookmarked = false;
  std::string note;
};

/// What is left empty stays as it is. An empty text erases the note.
struct NoteChange {
  std::string item;
  std::optional<bool> bookmarked;
  std::optional<std::string> note;
};

QuestionNote change_note(const Exam& exam, std::string_view learner, const NoteChange& change);

/// In the bank's order.
[[nodiscard]] std::vector<QuestionNote> list_notes(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
