#pragma once

#include <span>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"

namespace ogive::analytics::audit {

/// Options that repeat within an item, and options that look cut off.
[[nodiscard]] std::vector<Finding> check_option_texts(std::span<const data::Item> items);

/// Flags each item that repeats an earlier one, exactly or nearly, whatever the order of its options. Known variants
/// are left alone unless their keys conflict.
[[nodiscard]] std::vector<Finding> find_duplicates(std::span<const data::Item> items);

}  // namespace ogive::analytics::audit
