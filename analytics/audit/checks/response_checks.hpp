#pragma once

#include <span>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/analytics/audit/statistics/bank_statistics.hpp"

namespace ogive::analytics::audit {

/// The flags that come from votes and responses. A statistical flag needs both a test that survives control of the
/// false discovery rate across the bank, and an effect that is large enough to matter.
[[nodiscard]] std::vector<Finding> check_responses(std::span<const data::Item> items,
                                                   std::span<const data::Tally> tallies,
                                                   const BankStatistics& statistics);

}  // namespace ogive::analytics::audit
