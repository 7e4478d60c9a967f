#include "ogive/engine/session/standing_cache.hpp"

#include <algorithm>

#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/readiness/standing.hpp"

namespace ogive::engine {
namespace {

Standing standing_before(const Exam& exam, const data::Bank& bank, const data::Session& session) {
  // What practice leans toward would tell how an unfinished exam is going.
  History history = mode_of(session.rules.mode).teaches ? load_disclosed_history(exam, bank, session.learner.row)
                                                        : load_history(exam, bank, session.learner.row);
  std::erase_if(history.attempts,
                [&](const Attempt& attempt) { return attempt.session == session.row && session.row != 0; });
  const Mode& mode = mode_of(session.rules.mode);
  const auto belief = [&] {
    return analytics::Belief(exam.derived<Forecaster>(session.calibration)->model(), counted_answers(history),
                             session.started_at);
  };
  if (mode.teaches) {
    return standing_of(belief(), history, session.started_at);
  }
  Standing standing = meetings_in(history, bank.size());
  if (!mode.fixed_form && !history.attempts.empty()) {
    standing.ability = belief().ability();
  }
  return standing;
}

}  // namespace

std::shared_ptr<const Standing> StandingCache::before(const Exam& exam, const data::Bank& bank,
                                                      const data::Session& session,
                                                      std::size_t open_mock_questions) const {
  constexpr std::size_t kMostItems = 4'000'000;  // Over all the standings: about 48 MB.
  if (by_learner_.size() * (bank.size() + 100) > kMostItems) {
    by_learner_.clear();
  }
  const auto inside =
      std::ranges::count_if(session.items, [](const data::SessionItem& asked) { return asked.outcome.has_value(); });
  const Stamp stamp{session.started_at, session.rules.seed, session.rules.mode,
                    data::count_stored_responses(exam.database(), session.learner.row) - inside, open_mock_questions};
  auto& [stamped, standing, plan] = by_learner_[session.learner.row];
  // A session that has asked nothing yet starts afresh: a blank mock or a review since the last one leaves no response.
  if (!standing || stamped != stamp || session.items.empty()) {
    standing = std::make_shared<Standing>(standing_before(exam, bank, session));
    stamped = stamp;
    plan.reset();
  }
  return standing;
}

}  // namespace ogive::engine
