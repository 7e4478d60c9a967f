#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/analytics/audit/statistics/choices.hpp"

namespace ogive::analytics::audit {

/// The posterior chance that some other answer is the voters' favourite, under a flat Dirichlet prior on the shares
/// of the key, the other answers that got votes and, for a single-answer item, the options that got none.
[[nodiscard]] double chance_key_is_outvoted(const data::Item& item, const data::Tally& tally);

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

/// At most one finding, from the logs and the votes together; it leaves Finding::index to the caller.
[[nodiscard]] std::optional<Finding> check_key(const data::Item& item, const data::Tally& tally,
                                               const ChoiceProfile& choices);

}  // namespace ogive::analytics::audit
