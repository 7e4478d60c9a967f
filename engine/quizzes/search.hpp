#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/quizzes/notes.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// The questions that a learner has met: those that they answered, or whose key a mock showed them. While a question is
// in an unfinished exam or mock it is none of them.

namespace ogive::engine {

struct MetQuestion : QuestionNote {
  std::string stem;  // Its opening words, as plain text.
  std::string domain;
  std::size_t answers = 0;
  bool missed = false;  // The latest answer earned less than full marks.
  bool retired = false;
};

struct QuestionSearch {
  std::string words;  // Each must occur in the id, the stem, the options or parts, the case study or the note.
  bool missed = false;
  bool bookmarked = false;
  bool reads_notes = true;  // Otherwise they are neither searched nor given.
};

/// The latest answered first.
[[nodiscard]] std::vector<MetQuestion> search_met_questions(const Exam& exam, std::string_view learner,
                                                            const QuestionSearch& search);

struct OpenedQuestion : MetQuestion {
  ReviewedQuestion reviewed;  // With the latest answer, and the options in the bank's order.
};

/// Throws Error::not_found unless the learner has met it.
[[nodiscard]] OpenedQuestion open_met_question(const Exam& exam, std::string_view learner, std::string_view item,
                                               bool reads_notes);

}  // namespace ogive::engine
