#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/input/readiness_row.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// What the forecasts of one moment share.
struct ForecastRun {
  RowId exam = 0;
  Time created_at = 0;
  int calibration = 0;
  bool imported = false;  // Then the calibration is another database's.
  int questions = 0;
  PassMark pass_mark;
  std::vector<std::string> domains;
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

/// Chances of passing by the forecast's time, calibration and number of answers; equal keys in the order stored.
using ForecastChances = std::multimap<std::tuple<Time, int, std::size_t>, double>;
[[nodiscard]] ForecastChances load_forecast_chances(Database& database, RowId learner);

/// Every forecast of an exam, oldest first.
void for_each_forecast(Database& database, RowId exam, const std::function<void(const ReadinessRow&)>& visit);

}  // namespace ogive::data
