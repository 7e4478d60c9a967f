#include "ogive/engine/readiness/cohort.hpp"

#include "ogive/data/store/teaching/roster.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {

analytics::Cohort assess_cohort(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto forecaster = exam.derived<Forecaster>();
  const HistoryReader histories(exam, forecaster->bank());
  data::require_group(exam.database(), exam.row(), group);
  const std::vector<analytics::CountedAnswers> learners =
      data::vector_of(data::load_roster(exam.database(), exam.row(), group, {}, data::RosterOrder::as_added),
                      [&](const data::Learner& learner) { return counted_answers(histories.read(learner.row)); });
  return analytics::pool_cohort(forecaster->model(), learners, exam.now());
}

}  // namespace ogive::engine
