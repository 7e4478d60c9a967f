#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// The rows of some of an exam's items, for work that must not grow with the bank.

namespace ogive::data {

/// In the bank's order.
[[nodiscard]] std::vector<RowId> item_rows(Database& database, RowId exam, std::size_t offset = 0,
                                           std::size_t limit = std::numeric_limits<std::int64_t>::max());

/// Throws Error::not_found, suggesting the nearest id.
[[nodiscard]] RowId require_item_row(Database& database, RowId exam, std::string_view id);

/// Those that a learner has answered, or met in a mock. Reads the exam's whole log.
[[nodiscard]] std::vector<RowId> met_item_rows(Database& database, RowId exam);

/// For `IN (SELECT value FROM json_each(?))`.
[[nodiscard]] std::string rows_json(std::span<const RowId> rows);
[[nodiscard]] std::string rows_json(const Bank& bank);

}  // namespace ogive::data
