#include "ogive/engine/session/session.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/engine/exam/preflight.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/session/crowds.hpp"
#include "ogive/engine/session/form_sitting.hpp"
#include "ogive/engine/session/live_session.hpp"
#include "ogive/engine/session/pictures.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/session/quiz.hpp"
#include "ogive/engine/session/solving.hpp"
#include "ogive/engine/session/today.hpp"

namespace ogive::engine {
namespace {

template <typename Change>
auto change_session(const Exam& exam, std::string_view id, const Change& change) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  LiveSession live = LiveSession::load(exam, id);
  live.finish_if_overdue();
  auto result = change(live);
  transaction.commit();
  return result;
}

/// Takes the write lock only if the session's time has run out.
template <typename Read>
auto read_session(const Exam& exam, std::string_view id, const Read& read) {
  {
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    if (const LiveSession live = LiveSession::load(exam, id); !live.is_overdue()) {
      return read(live);
    }
  }
  return change_session(exam, id, read);
}

void finish_overdue_sessions(const Exam& exam, data::RowId learner) {
  for (const data::RowId row : data::running_timed_sessions(exam.database(), learner)) {
    (void)show_session(exam, session_id(row));
  }
}

}  // namespace

SessionView start_session(const Exam& exam, std::string_view learner, const SessionOptions& options,
                          std::string_view request_key) {
  return solving_here(
      [&](const auto& solved) { return try_start_session(exam, learner, options, request_key, solved.get()); });
}

SessionView try_start_session(const Exam& exam, std::string_view learner, const SessionOptions& options,
                              std::string_view request_key, const Solved* solved) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Learner sitter = data::ensure_learner(exam.database(), exam.row(), learner);
  finish_overdue_sessions(exam, sitter.row);
  const std::optional<data::RowId> earlier = data::find_session(exam.database(), sitter.row, request_key);
  const LiveSession live = earlier         ? LiveSession::load(exam, session_id(*earlier))
                           : options.today ? take_up_today(exam, sitter, options, request_key, solved)
                                           : LiveSession::start(exam, sitter, options, request_key, solved);
  SessionView view = live.view();
  view.warnings =
      view.form.empty()
          ? preflight(live.pool(), live.stored().rules)
          : left_out_warnings(data::require_form(exam.database(), live.pool().bank(), view.form), view.sheet.size());
  std::ranges::move(short_quiz_warnings(options, live.stored().rules), std::back_inserter(view.warnings));
  transaction.commit();
  return view;
}

SessionView show_session(const Exam& exam, std::string_view session) {
  return read_session(exam, session, [](const LiveSession& live) { return live.view(); });
}

SessionView answer_question(const Exam& exam, std::string_view session, const SessionAnswer& answer) {
  return solving_here([&](const auto& solved) { return try_answer_question(exam, session, answer, solved.get()); });
}

SessionView try_answer_question(const Exam& exam, std::string_view session, const SessionAnswer& answer,
                                const Solved* solved) {
  return change_session(exam, session, [&](LiveSession& live) { return live.answer(answer, solved); });
}

SessionView submit_session(const Exam& exam, std::string_view session) {
  return change_session(exam, session, [](LiveSession& live) {
    live.submit();
    return live.view();
  });
}

SessionView discard_session(const Exam& exam, std::string_view session) {
  return change_session(exam, session, [](LiveSession& live) {
    live.discard();
    return live.view();
  });
}

SessionView skip_question(const Exam& exam, std::string_view session, std::string_view item) {
  return solving_here([&](const auto& solved) { return try_skip_question(exam, session, item, solved.get()); });
}

SessionView try_skip_question(const Exam& exam, std::string_view session, std::string_view item, const Solved* solved) {
  return change_session(exam, session, [&](LiveSession& live) {
    live.skip(item, solved);
    return live.view();
  });
}

SessionView go_to_question(const Exam& exam, std::string_view session, std::size_t position) {
  return change_session(exam, session, [&](LiveSession& live) {
    live.go_to(position);
    return live.view();
  });
}

SessionView flag_question(const Exam& exam, std::string_view session, std::string_view item, bool flagged) {
  return change_session(exam, session, [&](LiveSession& live) {
    live.flag(item, flagged);
    return live.view();
  });
}

SessionView clear_answer(const Exam& exam, std::string_view session, std::string_view item) {
  return change_session(exam, session, [&](LiveSession& live) {
    live.clear(item);
    return live.view();
  });
}

SessionReview review_session(const Exam& exam, std::string_view session) {
  bool shows_more = false;  // Than the session itself did.
  SessionReview shown = read_session(exam, session, [&](const LiveSession& live) {
    const data::Session& stored = live.stored();
    const WithheldKeys withheld(exam, live.pool().bank(), stored.learner.row);
    shows_more = std::ranges::any_of(
        stored.items, [&](const data::SessionItem& asked) { return !asked.shown && !withheld.withholds(asked.item); });
    SessionReview review{summarise_session(live.exam(), live.pool().bank(), stored)};
    if (review.discarded) {
      throw data::Error::conflict(fmt::format("session {} was discarded, so it has no review", session));
    }
    if (!review.done() && !mode_of(review.mode).teaches) {
      throw data::Error::conflict(fmt::format("session {} is still open; it can be reviewed once it is done", session));
    }
    for (std::size_t position = 0; position < stored.items.size(); ++position) {
      if (mode_of(review.mode).fixed_form || stored.items[position].outcome.has_value()) {
        review.questions.push_back(
            with_pictures(exam, review_question(live.pool().bank(), stored, position, withheld)));
      }
    }
    review.chance = present_chance(live.exam(), stored);
    add_crowds(exam, live.pool().bank(), stored, review.questions);
    return review;
  });
  if (shows_more) {
    data::Transaction transaction(exam.database(), data::Transaction::write);
    data::note_review(exam.database(), session_row(session).value(), exam.now());
    transaction.commit();
  }
  return shown;
}

std::vector<SessionSummary> list_sessions(const Exam& exam, std::string_view learner) {
  std::vector<SessionSummary> summaries;
  if (const std::optional<data::Learner> found = data::find_learner(exam.database(), exam.row(), learner)) {
    finish_overdue_sessions(exam, found->row);
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    for (const data::RowId row : data::sessions_of(exam.database(), found->row)) {
      const Exam then = exam.as_at_session(row);
      const auto bank = then.bank();
      summaries.push_back(summarise_session(then, *bank, data::load_session(exam.database(), *bank, row).value()));
    }
  }
  return summaries;
}

std::optional<SessionHolder> find_session_holder(Workspace& workspace, std::string_view session) {
  const std::optional<data::RowId> row = session_row(session);
  return row ? data::load_session_holder(workspace.database(), *row) : std::nullopt;
}

std::vector<std::string> preflight_session(const Exam& exam, const SessionOptions& options) {
  const auto pool = [&] {
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    return exam.derived<ItemPool>();
  }();
  return thorough_preflight(*pool, resolve_rules(options, pool->bank()));
}

}  // namespace ogive::engine
