#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ogive/analytics/answers/choices.hpp"

namespace ogive::analytics {

/// The name under which a dispute is flagged, and dismissed.
inline constexpr std::string_view kKeyDisputed = "key_disputed";

/// The evidence that `one` rather than `other` is the right answer, in log-odds: the right answer is the one that
/// gains with ability, and the one that strong learners choose.
[[nodiscard]] double duel(const ChoiceProfile& choices, const AnswerProfile& one, const AnswerProfile& other);

/// An answer that strong learners prefer to the key, or that is overtaking it as ability rises.
struct KeyDispute {
  AnswerProfile rival;
  double log_odds = 0.0;  // A score for ranking, on the scale of log-odds that the rival is right.
  bool clear = false;     // Enough to keep the item out of scored exams.
};

/// On a question that is merely hard a distractor may lead too, but the key gains on it as ability rises.
[[nodiscard]] std::optional<KeyDispute> dispute_key(const ChoiceProfile& choices, data::Choice key);

/// The same for every item of a log, skipping the work on items whose key has no serious rival. `keys` is by item.
[[nodiscard]] std::vector<std::optional<KeyDispute>> dispute_keys(const Log& log, const Model& model,
                                                                  std::span<const data::Choice> keys);

}  // namespace ogive::analytics
