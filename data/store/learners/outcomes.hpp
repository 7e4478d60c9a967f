#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A result on the real exam.
struct StoredOutcome {
  RowId row = 0;  // 0 until it is saved.
  RowId learner = 0;
  bool passed = false;
  std::optional<Time> taken_at;
  std::optional<double> prior_forecast;
  // Both are empty for a result that an earlier format stored.
  std::optional<Time> imported_at;
  std::optional<std::int64_t> responses_before;  // How many the learner had at that moment.
  bool self_reported = false;                    // By the learner, and not imported by the owner.

  friend bool operator==(const StoredOutcome&, const StoredOutcome&) = default;
};

/// Every result of an exam's learners, or with a `group` those of its learners, in the order they were stored.
[[nodiscard]] std::vector<StoredOutcome> load_outcomes(Database& database, RowId exam, std::string_view group = {});
/// The same for one learner.
[[nodiscard]] std::vector<StoredOutcome> load_outcomes_of(Database& database, RowId learner);
/// Adds the result and sets its row, or corrects the one in that row.
void save_outcome(Database& database, StoredOutcome& outcome);

struct QuotedForecast {
  Time created_at = 0;
  std::size_t answers = 0;
  double pass_probability = 0.0;
  std::string verdict;
};

/// The learner's last stored forecast up to that time, or without one, of all.
[[nodiscard]] std::optional<QuotedForecast> last_forecast(Database& database, RowId learner, std::optional<Time> time);

}  // namespace ogive::data
