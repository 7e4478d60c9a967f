#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

struct StoredOutcome {
  RowId row = 0;
  bool passed = false;
  std::optional<double> prior_forecast;
};

/// A learner's results at that time, or those that have no time, in the order they were stored.
[[nodiscard]] std::vector<StoredOutcome> load_outcomes(Database& database, RowId learner, std::optional<Time> time);
/// The chance of passing in the learner's last forecast up to that time, or without one, of all.
[[nodiscard]] std::optional<double> last_forecast(Database& database, RowId learner, std::optional<Time> time);
void add_outcome(Database& database, RowId learner, bool passed, std::optional<Time> time,
                 std::optional<double> prior_forecast);
void correct_outcome(Database& database, const StoredOutcome& outcome);

/// Every result of an exam's learners, or with a `group` those of its learners.
[[nodiscard]] std::vector<ExamResult> load_exam_results(Database& database, RowId exam, std::string_view group);

}  // namespace ogive::data
