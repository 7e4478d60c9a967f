#include "ogive/engine/readiness/cohort.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {

analytics::Cohort assess_cohort(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto forecaster = exam.derived<Forecaster>();
  const HistoryReader histories(exam, forecaster->bank());
  std::vector<analytics::CountedAnswers> learners;
  for (const data::Learner& learner : data::load_learners(exam.database(), exam.row())) {
    if (group.empty() || learner.group == group) {
      learners.push_back(counted_answers(histories.read(learner.row)));
    }
  }
  if (learners.empty() && !group.empty()) {
    throw data::Error::not_found(fmt::format("no learner is in the group \"{}\"", group));
  }
  return analytics::pool_cohort(forecaster->model(), learners, exam.now());
}

}  // namespace ogive::engine
