#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ogive/analytics/readiness/track_record.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {

/// The moment that a result's forecast is for: the exam's, unless the result came in earlier or has no time.
[[nodiscard]] std::optional<data::Time> moment_of(const data::StoredOutcome& outcome);

/// Whether an owner's time and a learner's can be of one sitting. Their zones, and so their dates, may differ.
[[nodiscard]] bool is_about_same_day(data::Time one, data::Time other);

/// Finds the forecast as it stood before a real exam, within one transaction of the caller's.
class PastForecasts {
 public:
  explicit PastForecasts(const Exam& exam);

  /// The chance of passing that the learner was last quoted, if they answered nothing afterwards, and otherwise the one
  /// that they would have been quoted. Empty if it was too early to tell, or nothing is calibrated.
  [[nodiscard]] std::optional<double> before(const data::StoredOutcome& outcome);

 private:
  const Exam& exam_;
  std::shared_ptr<const data::Bank> bank_;
  HistoryReader histories_;
  std::vector<data::CalibrationSummary> calibrations_;
  std::map<std::optional<int>, std::shared_ptr<const Forecaster>> forecasters_;
};

struct ForecastCheck : analytics::TrackRecord {
  std::size_t self_reported = 0;  // Of its outcomes.
};

/// How the forecasts made before results on the real exam held up. With a `group`, for its learners alone.
[[nodiscard]] ForecastCheck check_forecasts(const Exam& exam, std::string_view group = {});

}  // namespace ogive::engine
