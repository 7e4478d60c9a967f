#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/analytics/audit/statistics/bank_statistics.hpp"

namespace ogive::analytics::audit {

/// Options that repeat within an item, and options that look cut off.
[[nodiscard]] std::vector<Finding> check_option_texts(std::span<const data::Item> items);

/// Flags each item that repeats an earlier one, exactly or nearly, whatever the order of its options. Known variants
/// are left alone unless their keys conflict.
[[nodiscard]] std::vector<Finding> find_duplicates(std::span<const data::Item> items);

/// The flags that come from votes and responses. A statistical flag needs both a test that survives control of the
/// false discovery rate across the bank, and an effect that is large enough to matter.
[[nodiscard]] std::vector<Finding> check_responses(std::span<const data::Item> items,
                                                   std::span<const data::Tally> tallies,
                                                   const BankStatistics& statistics, const std::optional<Model>& model);

/// Typed answers that earn nothing although they behave like right ones. It leaves Finding::index to the caller.
[[nodiscard]] std::vector<Finding> check_typed_answers(const data::Item& item, std::span<const PartProfile> parts);

/// The posterior chance that some other answer is the voters' favourite, under a flat Dirichlet prior on the shares
/// of the key, the other answers that got votes and, for a single-answer item, the options that got none.
[[nodiscard]] double chance_key_is_outvoted(const data::Item& item, const data::Tally& tally);

/// At most one finding, from the logs and the votes together; it leaves Finding::index to the caller.
[[nodiscard]] std::optional<Finding> check_key(const data::Item& item, const data::Tally& tally,
                                               const ChoiceProfile& choices);

}  // namespace ogive::analytics::audit
