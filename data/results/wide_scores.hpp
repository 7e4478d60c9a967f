#pragma once

#include <span>
#include <vector>

#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// Whether a row gives each question's top score, and is no learner's.
[[nodiscard]] bool is_max_score_row(const Row& row, const LearnerColumns& learners);

/// Small whole numbers in a wide table may be scores or the options chosen. This is the evidence for scores.
struct WideScores {
  /// Looks at those columns of a table that has no key row.
  WideScores(const Table& table, const LearnerColumns& learners, std::span<const Column> columns);

  bool add_up = false;  // Each row's total is their sum.
  /// Those that count up from 0 without a gap, and go past 1 more often than a slip would.
  std::vector<Column> runs_from_zero;
};

}  // namespace ogive::data
