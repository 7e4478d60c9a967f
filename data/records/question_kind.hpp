#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ogive::data {

/// How a question is answered. All but the first are made of parts.
enum class QuestionKind : std::uint8_t {
  choice,    // One or more options. A bare item counts as one.
  number,    // One part.
  text,      // One part.
  ordering,  // A pick for each place, first to last, all from the same choices.
  matching,  // A pick for each prompt.
  blanks,    // Any parts: the gaps [[1]], [[2]], ... of the stem, or statements that each have a prompt.
};

enum class PartKind : std::uint8_t { pick, text, number };

// The enumerators' names, which are the words of files, JSON and SQL.
[[nodiscard]] std::string_view name_of(QuestionKind kind);
[[nodiscard]] std::string_view name_of(PartKind kind);
[[nodiscard]] std::optional<QuestionKind> question_kind_named(std::string_view name);
[[nodiscard]] std::optional<PartKind> part_kind_named(std::string_view name);

}  // namespace ogive::data
