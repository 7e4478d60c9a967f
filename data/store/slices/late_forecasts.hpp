#pragma once

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

// For forecasts that are worked out without the write lock, and stored later.

namespace ogive::data {

/// The row of the last forecast stored, or 0.
[[nodiscard]] RowId newest_forecast(Database& database);

/// Whether the learner is still there, and has no forecast after that row.
[[nodiscard]] bool awaits_forecast(Database& database, const Learner& learner, RowId newest);

}  // namespace ogive::data
