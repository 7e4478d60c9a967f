#include "ogive/engine/study/student.hpp"

#include <algorithm>

#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/standing.hpp"

namespace ogive::engine {

Student::Student(const Exam& exam, data::RowId learner, const std::string& time_zone)
    : row(learner),
      plan(data::load_study_plan(exam.database(), learner)),
      zone(time_zone.empty() ? plan.time_zone : time_zone),
      now(exam.now()),
      today(zone.date_at(now)),
      forecaster(exam.derived<Forecaster>()),
      history(load_disclosed_history(exam, forecaster->bank(), learner)),
      counted(counted_answers(history)),
      belief(forecaster->model(), counted, now),
      forecast(analytics::forecast_exam(belief)),
      standing(standing_of(belief, history, now)) {}

std::optional<int> Student::days_left() const {
  return plan.exam_date.empty() ? std::nullopt
                                : std::optional(static_cast<int>((parse_date(plan.exam_date) - today).count()));
}

int Student::questions_in_use() const {
  return static_cast<int>(std::ranges::count(belief.model().design().items, true, &analytics::ExamItem::in_use));
}

int Student::unseen() const {
  int count = 0;
  for (data::ItemIndex item = 0; item < standing.meetings.size(); ++item) {
    count += belief.model().design().items[item].in_use && !standing.has_met(item) ? 1 : 0;
  }
  return count;
}

}  // namespace ogive::engine
