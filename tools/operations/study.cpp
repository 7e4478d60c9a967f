#include "ogive/tools/operations/study.hpp"

#include "ogive/engine/access/names.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/session/session.hpp"

namespace ogive::tools {

engine::Study ShowStudy::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  engine::Study study = engine::show_study(exam, learner, time_zone);
  // Looking at a mock whose time has run out ends it.
  if (const auto& next = study.work.next;
      next && next->session != 0 && engine::show_session(exam, engine::session_id(next->session)).done()) {
    return engine::show_study(exam, learner, time_zone);
  }
  return study;
}

Fields PlanStudy::fields() {
  return {learner_field(learner),
          {"exam_date", into(change.exam_date), "YYYY-MM-DD", "The day of the real exam, or none to clear it"},
          {"minutes", into(change.minutes), "M", "Minutes of study a day (default: 30)", {1, engine::kMostMinutes}},
          {"time_zone", into(change.time_zone), "ZONE", "The learner's, such as Asia/Tokyo (default: this machine's)"},
          {"outcome",
           word_into(change.passed, Words{"passed", "failed"}, [](std::string_view word) { return word == "passed"; }),
           "", "How the exam went, once its date has come"}};
}

data::StudyPlan PlanStudy::run(const Context& context) const {
  return engine::change_study_plan(
      context.exam(), context.caller.id.empty() ? learner : engine::checked_learner(context.exam(), learner), change);
}

}  // namespace ogive::tools
