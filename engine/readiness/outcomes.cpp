#include "ogive/engine/readiness/outcomes.hpp"

#include "ogive/data/store/learners/outcomes.hpp"

namespace ogive::engine {

analytics::TrackRecord check_forecasts(const Exam& exam, std::string_view group) {
  std::vector<analytics::ExamResult> results;
  for (const data::ForecastAndOutcome& stored : data::load_forecasts_and_outcomes(exam.database(), exam.row(), group)) {
    results.push_back({.passed = stored.passed, .forecast = stored.pass_probability});
  }
  return analytics::track_record(results);
}

}  // namespace ogive::engine
