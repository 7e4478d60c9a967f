#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"

// A question as its owner types it.

namespace ogive::engine {

struct OptionDraft {
  std::string text;
  std::string explanation;
};

/// An answer to type, or a choice to pick.
struct AnswerDraft {
  std::string text;
  std::optional<int> score;  // By default 1 for an answer to type, and 0 for a choice.
  double tolerance = 0.0;
  bool wildcard = false;
  bool by_owner = false;
};

struct PartDraft {
  data::PartKind kind = data::PartKind::text;
  std::string prompt;
  std::vector<AnswerDraft> answers;
  bool match_case = false;
};

enum class PartMarks : std::uint8_t { usual, yes, no };

/// What is left out, or is an empty list of options or parts, stays as it is.
struct QuestionDraft {
  std::optional<data::QuestionKind> kind;
  std::optional<std::string> text;
  std::vector<OptionDraft> options;
  std::vector<std::string> option_texts;  // Single ones to reword or add, as "B=Amazon S3".
  std::string key;                        // If left out, it follows its options.
  std::vector<PartDraft> parts;
  std::optional<std::string> explanation;
  std::optional<std::string> trap;
  std::optional<std::string> domain;
  std::optional<std::vector<std::string>> topics;
  std::optional<std::string> source_url;
  std::optional<std::string> difficulty_label;
  std::optional<bool> keeps_order;
  std::optional<PartMarks> part_marks;
  std::optional<double> points;                        // 0 for its top score.
  std::optional<std::vector<std::string>> attributes;  // As "level=2".
  std::optional<std::string> passage;                  // The id of its case study, or empty for none.
  std::optional<std::string> passage_title;
  std::optional<std::string> passage_text;
};

/// With every field filled. Applied to the same question, it changes nothing.
[[nodiscard]] QuestionDraft draft_of(const data::Item& item, const std::optional<data::Passage>& passage);

struct DraftedQuestion {
  data::Item item;
  std::optional<data::Passage> passage;
  std::string problem;  // Why an import would not take it. Empty for a sound question.
  std::vector<std::string> warnings;
};

/// `stored` with what the draft says, checked by the rules of an import. `passage` is the stored text of the case study
/// that the question is then on. Throws Error::invalid for a field that cannot be read.
[[nodiscard]] DraftedQuestion apply_draft(const QuestionDraft& draft, const data::Item& stored,
                                          const std::optional<data::Passage>& passage);

}  // namespace ogive::engine
