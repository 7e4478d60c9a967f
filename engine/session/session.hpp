#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/exam/options.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// Sitting an exam. All state is in the database, so any process can continue any session, and every call is safe to
// repeat (start_session only with a `request_key`). Any of them may write: a session whose time has run out is finished
// by the first call that meets it. Finishing stores a readiness row. An unknown session, or one of another exam, is
// Error::not_found.

namespace ogive::engine {

/// Opens a new session, adding the learner if need be. A `request_key` that this learner has used before returns the
/// session that it opened.
SessionView start_session(const Exam& exam, std::string_view learner, const SessionOptions& options = {},
                          std::string_view request_key = {});

[[nodiscard]] SessionView show_session(const Exam& exam, std::string_view session);

struct SessionAnswer {
  std::string item;
  std::string letters;            // As shown to the learner, such as "B" or "AC".
  std::optional<bool> correct;    // In place of `letters`, for a bare item alone.
  std::optional<double> seconds;  // Time spent on the question, if the caller measured it.
  bool advance = true;            // A mock moves on to the next unanswered question; false stays on this one.
  /// For a question with parts: what was typed in each, or the letter picked. `letters` may hold them instead, as
  /// "Paris | 3.5 | B", or as "CAB" if all are picks.
  std::vector<std::string> parts{};
  std::optional<int> score{};  // In place of `correct`, for a bare item with part marks.
};

/// The same answer sent again changes nothing, even once the session is done. A different one is Error::conflict,
/// except in an open mock, where it replaces the first.
SessionView answer_question(const Exam& exam, std::string_view session, const SessionAnswer& answer);

/// Submits a mock, or ends another session early. The stop reason is `length`, or for a mock that the bank
/// could not fill, `pool_exhausted`.
SessionView submit_session(const Exam& exam, std::string_view session);

/// Ends an open session with no score, readiness row or review. A mock's answers are dropped; those of another mode
/// were final and stay. One that ran out of time is returned as it is, and any other finished one is Error::conflict.
SessionView discard_session(const Exam& exam, std::string_view session);

/// Passes over a question that is not `answerable`, and outside a mock over all such from then on. Error::conflict for
/// any other question.
SessionView skip_question(const Exam& exam, std::string_view session, std::string_view item);

// For an open mock alone; otherwise Error::conflict. One that ran out of time is returned as it is. Positions count
// from 1.
SessionView go_to_question(const Exam& exam, std::string_view session, std::size_t position);
SessionView flag_question(const Exam& exam, std::string_view session, std::string_view item, bool flagged);
SessionView clear_answer(const Exam& exam, std::string_view session, std::string_view item);

/// A finished session's questions with keys and explanations, or those answered so far in practice. Error::conflict
/// for any other open session, and a discarded one. Only a mock's review includes unanswered questions.
[[nodiscard]] SessionReview review_session(const Exam& exam, std::string_view session);

/// Newest first; none for an unknown learner.
[[nodiscard]] std::vector<SessionSummary> list_sessions(const Exam& exam, std::string_view learner);

using data::SessionHolder;

/// Session ids are unique across a database's exams. They are not secrets: check the holder.
[[nodiscard]] std::optional<SessionHolder> find_session_holder(Workspace& workspace, std::string_view session);

/// What would keep such a session from following the blueprint, a sentence each. For constraints that cannot be
/// met it throws Error::conflict, naming them, and so does start_session for an exam or a mock.
[[nodiscard]] std::vector<std::string> preflight_session(const Exam& exam, const SessionOptions& options = {});

}  // namespace ogive::engine
