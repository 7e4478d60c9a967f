#include "ogive/engine/quizzes/counts.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/session/live_session.hpp"
#include "ogive/engine/session/quiz.hpp"

namespace ogive::engine {

QuizCounts count_quiz_questions(const Exam& exam, std::string_view learner, SessionOptions options) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  const auto pool = exam.derived<ItemPool>();
  options.mode = data::SessionMode::practice;
  const Circumstances circumstances = LiveSession::circumstances_now(exam, found, resolve_rules(options, pool->bank()));
  QuizCounts counts{};
  for (std::size_t source = 0; source < counts.size(); ++source) {
    options.only = static_cast<PracticeSource>(source);
    data::SessionRules rules = resolve_rules(options, pool->bank());
    counts[source] = fix_quiz_questions(exam, *pool, found.row, circumstances, rules);
  }
  return counts;
}

}  // namespace ogive::engine
