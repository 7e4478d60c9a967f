#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/markup/model/document.hpp"

// Questions with parts in a bank that is written as text: Respondus's "Type: MT" and its like, and text2qti's answers.

namespace ogive::data {

/// Whether a "Type:" line holds one of Respondus's codes for a question without a key.
[[nodiscard]] bool is_respondus_code(std::string_view type);

/// What stands below a question's stem.
struct WrittenAnswers {
  WrittenKind kind = WrittenKind::text;
  std::string type;           // As its "Type:" line gives it.
  std::vector<Text> entries;  // Its lettered or starred lines.
  std::string key;            // From a line such as "Answer: Paris".
};

/// The kind that a "Type:" line names.
[[nodiscard]] std::optional<WrittenKind> kind_of_type_line(std::string_view type);

/// Reads text2qti's "= 3.14 +- 0.01".
[[nodiscard]] std::optional<WrittenAnswers> number_in_line(std::string_view line);

/// Takes such a line off the end of a stem, or with `stars` lines such as "* Paris".
[[nodiscard]] std::optional<WrittenAnswers> take_closing_answers(Document& stem, bool stars);

/// Takes a lone "a. Paris", which is no list of options, off the end of a stem.
[[nodiscard]] std::vector<Text> take_lone_entry(Document& stem);

/// Numbers the gaps of a stem that holds its answers in brackets. Throws BadParts.
[[nodiscard]] PartsDraft draft_of_written(const WrittenAnswers& answers, Text& stem);

}  // namespace ogive::data
