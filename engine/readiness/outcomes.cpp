#include "ogive/engine/readiness/outcomes.hpp"

#include "ogive/data/store/learners/outcomes.hpp"

namespace ogive::engine {

analytics::TrackRecord check_forecasts(const Exam& exam, std::string_view group) {
  return analytics::track_record(data::load_exam_results(exam.database(), exam.row(), group));
}

}  // namespace ogive::engine
