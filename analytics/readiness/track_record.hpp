#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "ogive/data/records/evidence.hpp"

namespace ogive::analytics {

/// The results whose forecasts lay in one range.
struct ForecastBin {
  double low = 0.0;
  double high = 0.0;
  std::size_t results = 0;
  std::size_t passed = 0;
  std::optional<double> mean_forecast;
};

/// How forecasts held up against real results.
struct TrackRecord {
  std::size_t outcomes = 0;
  ForecastBin all{.high = 1.0};  // Those that had a forecast.
  std::array<ForecastBin, 5> bins;
  std::optional<double> brier;              // The mean of (forecast - passed)^2.
  std::optional<double> calibration_error;  // |mean forecast - share passed|, averaged over the bins by their size.
};

[[nodiscard]] TrackRecord track_record(std::span<const data::ExamResult> results);

}  // namespace ogive::analytics
