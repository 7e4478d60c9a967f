#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/answers/key_disputes.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// What the logs say against each item's key, by ItemIndex.
using KeyDisputes = std::vector<std::optional<analytics::KeyDispute>>;

/// Holds the items that are clearly miskeyed, unless the owner has dismissed that, and releases those that the logs no
/// longer dispute at all. `examined` is the bank that the disputes were found in: an item whose key has changed since
/// is left alone. It takes the write lock only if there is something to change. Returns the ids of those newly held.
std::vector<std::string> update_holds(const Exam& exam, const data::Bank& examined, const KeyDisputes& disputes);

/// A warning that names the first few of them.
[[nodiscard]] std::string describe_holds(const std::vector<std::string>& held);

/// The check that follows a calibration, on the log that it has loaded.
[[nodiscard]] KeyDisputes find_key_disputes(const CalibratedBank& calibrated, const analytics::Log& log);

}  // namespace ogive::engine
