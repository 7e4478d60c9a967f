#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ogive/data/records/item.hpp"

namespace ogive::data {

inline constexpr int kHighestScore = 100;

/// What an answer earned: nothing, full marks, or from 2 on the part marks 1, 2 and so on. Its number is that of its
/// row among the item's in an irt::OutcomeTable, and is stored.
enum class Outcome : std::uint8_t { wrong, right };

[[nodiscard]] constexpr Outcome right_if(bool right) { return right ? Outcome::right : Outcome::wrong; }

[[nodiscard]] constexpr Outcome outcome_of(int score, int max_score) {
  return score <= 0 || score >= max_score ? right_if(score > 0) : static_cast<Outcome>(score + 1);
}

/// A part mark that the question no longer offers is worth nothing.
[[nodiscard]] constexpr int score_of(Outcome outcome, int max_score) {
  const int number = static_cast<int>(outcome);
  return outcome == Outcome::right ? max_score : number == 0 || number > max_score ? 0 : number - 1;
}

/// The blueprint's rule for a question whose key has several options. A Bank applies its own.
enum class MultiSelect : bool { all_or_nothing, part_marks };

[[nodiscard]] int max_score(const Part& part);
[[nodiscard]] int max_score(const Item& item, MultiSelect rule);

/// The best score among the accepted answers that it matches.
[[nodiscard]] int mark_part(const Part& part, std::string_view answer);

/// The one marking rule. A choice is right if it names all the options of the key and no other. With part marks it
/// earns one for each option of the key, less one for each option beyond the number asked for. A question with parts
/// takes `typed`, and earns the sum of theirs.
///
/// Empty where there is nothing to mark: the item has no key, the answer is not known, or it no longer fits the parts.
[[nodiscard]] std::optional<Outcome> mark(const Item& item, Choice answer, std::string_view typed = {},
                                          MultiSelect rule = MultiSelect::all_or_nothing);

}  // namespace ogive::data
