#pragma once

#include <optional>

#include "ogive/analytics/answers/key_disputes.hpp"
#include "ogive/analytics/audit/checks/finding.hpp"

namespace ogive::analytics::audit {

/// The posterior chance that some other answer is the voters' favourite, under a flat Dirichlet prior on the shares
/// of the key, the other answers that got votes and, for a single-answer item, the options that got none.
[[nodiscard]] double chance_key_is_outvoted(const data::Item& item, const data::Tally& tally);

/// At most one finding, from the logs and the votes together; it leaves Finding::index to the caller.
[[nodiscard]] std::optional<Finding> check_key(const data::Item& item, const data::Tally& tally,
                                               const ChoiceProfile& choices);

}  // namespace ogive::analytics::audit
