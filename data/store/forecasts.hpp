#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/bank.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// What the forecasts of one moment share.
struct ForecastRun {
  RowId exam = 0;
  Time created_at = 0;
  int calibration = 0;
  int questions = 0;
  PassMark pass_mark;
  std::vector<std::string> domains;
};

struct StoredScore {
  std::size_t answers = 0;
  double expected = 0.0;
  double low = 0.0;
  double high = 0.0;
};

struct StoredForecast {
  RowId learner = 0;
  double ability = 0.0;
  double ability_se = 0.0;
  double pass_probability = 0.0;
  std::string_view verdict;
  StoredScore score;
  std::vector<StoredScore> domains;  // As in the run.
};

/// Stores `count` forecasts, asking `fill` for each by its number.
void save_forecasts(Database& database, const ForecastRun& run, std::size_t count,
                    const std::function<void(std::size_t, StoredForecast&)>& fill);

}  // namespace ogive::data
