#include "ogive/analytics/reports/cohort_report.hpp"

#include "ogive/engine/readiness/exam_title.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/readiness/outcomes.hpp"
#include "ogive/engine/readiness/reports.hpp"
#include "ogive/engine/teaching/lessons.hpp"

namespace ogive::engine {

std::string cohort_report(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return analytics::render_cohort_report({.exam = exam_title(exam),
                                          .group = std::string(group),
                                          .created_at = exam.now(),
                                          .assumptions = exam.derived<Forecaster>()->assumptions(),
                                          .view = view_class(exam, {.group = std::string(group)}),
                                          .track_record = check_forecasts(exam, group)});
}

}  // namespace ogive::engine
