#include "ogive/analytics/readiness/track_record.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::analytics {
namespace {

void add_result(ForecastBin& bin, double forecast, bool passed) {
  ++bin.results;
  bin.passed += passed ? 1 : 0;
  const double mean = bin.mean_forecast.value_or(0.0);
  bin.mean_forecast = mean + (forecast - mean) / static_cast<double>(bin.results);
}

}  // namespace

TrackRecord track_record(std::span<const data::ExamResult> results) {
  TrackRecord record{.outcomes = results.size()};
  const auto bin_count = static_cast<double>(record.bins.size());
  for (std::size_t bin = 0; bin < record.bins.size(); ++bin) {
    record.bins[bin] = {.low = static_cast<double>(bin) / bin_count, .high = static_cast<double>(bin + 1) / bin_count};
  }
  double squares = 0.0;
  for (const data::ExamResult& result : results) {
    if (result.forecast) {
      const auto bin = std::min(record.bins.size() - 1, static_cast<std::size_t>(*result.forecast * bin_count));
      add_result(record.bins[bin], *result.forecast, result.passed);
      add_result(record.all, *result.forecast, result.passed);
      squares += std::pow(*result.forecast - (result.passed ? 1.0 : 0.0), 2);
    }
  }
  if (record.all.results > 0) {
    double gaps = 0.0;
    for (const ForecastBin& bin : record.bins) {
      gaps += std::abs(bin.mean_forecast.value_or(0.0) * static_cast<double>(bin.results) -
                       static_cast<double>(bin.passed));
    }
    record.brier = squares / static_cast<double>(record.all.results);
    record.calibration_error = gaps / static_cast<double>(record.all.results);
  }
  return record;
}

}  // namespace ogive::analytics
