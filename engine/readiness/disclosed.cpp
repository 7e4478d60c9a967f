#include "ogive/engine/readiness/disclosed.hpp"

#include <algorithm>

#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {

std::optional<ReadinessThen> readiness_then(const Exam& exam, const data::Session& session) {
  if (!session.finished_at) {
    return std::nullopt;
  }
  const auto forecaster = exam.derived<Forecaster>(session.calibration);
  History history = load_disclosed_history(exam, forecaster->bank(), session.learner.row);
  const auto is_own = [&](const Attempt& attempt) { return attempt.session == session.row; };
  std::vector<Attempt>& attempts = history.attempts;
  attempts.erase(std::find_if(attempts.rbegin(), attempts.rend(), is_own).base(), attempts.end());
  if (attempts.empty()) {
    return std::nullopt;
  }
  ReadinessThen then;
  then.with = forecaster->assess(session.learner, counted_answers(history), *session.finished_at);
  for (const Attempt& attempt : attempts) {
    then.repeats += is_own(attempt) && attempt.label == Label::repeat ? 1 : 0;
    then.too_fast += is_own(attempt) && attempt.label == Label::too_fast ? 1 : 0;
  }
  then.answers = std::erase_if(attempts, is_own);
  then.without = forecaster->assess(session.learner, counted_answers(history), *session.finished_at);
  return then;
}

}  // namespace ogive::engine
