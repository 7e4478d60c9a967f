#pragma once

#include <cstddef>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Without guests and their answers.
struct ExamTotals {
  std::size_t items = 0;
  std::size_t items_with_votes = 0;
  std::size_t votes = 0;
  std::size_t learners = 0;
  std::size_t responses = 0;
};

/// They are kept as the exam changes, so this counts nothing.
[[nodiscard]] ExamTotals load_totals(Database& database, RowId exam);

[[nodiscard]] bool has_outcome_imported_after(Database& database, RowId exam, Time time);

}  // namespace ogive::data
