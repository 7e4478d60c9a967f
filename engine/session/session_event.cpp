#include "ogive/engine/session/session_event.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ogive/data/store/events.hpp"
#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/engine/session/present.hpp"

namespace ogive::engine {

void tell_feed_of_end(const Exam& exam, data::RowId learner, const SessionSummary& summary) {
  data::FinishedSession finished{.learner = learner,
                                 .finished_at = summary.finished_at.value(),
                                 .session = summary.id,
                                 .mode = data::name_of(summary.mode),
                                 .form = summary.form,
                                 .ending = summary.discarded ? "discarded" : data::name_of(summary.stop_reason.value()),
                                 .answered = summary.answered};
  if (summary.score && summary.score->withheld == 0) {
    finished.points = summary.score->points;
    finished.max_points = summary.score->max_points;
    finished.passed = summary.score->passed;
  }
  data::add_session_event(exam.database(), finished);
}

void tell_feed_of_past_sessions(const Exam& exam, std::span<const data::RowId> sessions) {
  std::vector<data::Session> finished;
  for (const data::RowId row : sessions) {
    if (data::Session session = data::load_session(exam.database(), *exam.bank(), row).value(); session.finished_at) {
      finished.push_back(std::move(session));
    }
  }
  std::ranges::sort(finished, {}, [](const data::Session& one) { return std::pair(one.finished_at, one.row); });
  for (const data::Session& session : finished) {
    const Exam then = exam.as_at_session(session.row);
    tell_feed_of_end(exam, session.learner.row, summarise_session(then, *then.bank(), session));
  }
}

}  // namespace ogive::engine
