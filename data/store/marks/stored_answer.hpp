#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ogive/data/records/marking.hpp"

// The columns `answer`, `correct` and `part_score` of a response or of a session's question.

namespace ogive::data {

/// The tables that have those columns, each with the condition that finds an item's rows, from the exam ?1 and the item
/// ?2. Answers to an earlier meaning of the item are left out.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kAnswerTables{
    {{"responses",
      "learner_id IN (SELECT id FROM learners WHERE exam_id = ?1) AND item_id = ?2 AND superseded_outcome IS NULL"},
     {"session_items", "item_id IN (SELECT id FROM items WHERE exam_id = ?1 AND id = ?2) AND NOT superseded"}}};

[[nodiscard]] inline std::string stored_answer(Choice answer, const std::string& typed) {
  return typed.empty() ? answer.letters() : typed;
}

inline void read_stored_answer(const Item& item, std::string stored, Choice& answer, std::string& typed) {
  if (item.parts.empty()) {
    answer = Choice::parse(stored).value_or(Choice());
  } else {
    typed = std::move(stored);
  }
}

[[nodiscard]] inline std::optional<int> stored_part_score(std::optional<Outcome> outcome) {
  return outcome > Outcome::right ? std::optional(score_of(*outcome, kHighestScore)) : std::nullopt;
}

[[nodiscard]] inline Outcome stored_outcome(bool correct, std::optional<int> part_score) {
  return part_score ? outcome_of(*part_score, kHighestScore) : right_if(correct);
}

}  // namespace ogive::data
