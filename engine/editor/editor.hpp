#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/editor/differences.hpp"
#include "ogive/engine/editor/draft.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// What becomes of a question's statistics when it is edited.
enum class Statistics : std::uint8_t {
  as_proposed,  // As changes_meaning() says.
  keep,
  afresh,
};

struct Edit {
  std::string item;  // It may be empty for a new question, which then gets an id from its words.
  bool is_new = false;
  QuestionDraft draft;
  Statistics statistics = Statistics::as_proposed;
  /// From the QuestionSource that the edit started from. With them it cannot overwrite what someone has changed since.
  std::optional<int> version;
  std::optional<std::string> passage_stamp;
};

struct EditResult {
  DraftedQuestion question;
  Question as_asked;                  // Only in a preview.
  int version = 1;                    // As it is now stored.
  std::optional<data::RowId> change;  // Empty if nothing was stored.
  std::vector<Difference> differences;
  bool proposes_afresh = false;
  bool afresh = false;
  std::int64_t learners = 0;  // Those whose answers its statistics rest on before the edit, and its votes.
  std::int64_t votes = 0;
  std::size_t others_on_passage = 0;  // The other questions that a new text of its case study bears on.
};

/// What save_edit would do. A question that is not yet sound is no error here, but has a `problem`.
[[nodiscard]] EditResult preview_edit(const Exam& exam, const Edit& edit);

/// Stores the next version of the question, or a new question, as one change. Throws Error::invalid for a question that
/// an import would not take, and Error::conflict if it would overwrite a newer version or its id is taken.
EditResult save_edit(const Exam& exam, const Edit& edit);

struct QuestionSource {
  std::string item;
  int version = 1;  // The present one, whichever the draft is of.
  std::string passage_stamp;
  QuestionDraft draft;
};

/// A question as it is typed: its present version, or an earlier one to go back to.
[[nodiscard]] QuestionSource question_source(const Exam& exam, std::string_view item, std::optional<int> version = {});

}  // namespace ogive::engine
