#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Stores a session that has no items yet and returns its row. An empty `request_key` is none.
RowId create_session(Database& database, const Session& session, std::string_view request_key);

/// Empty unless the session is of the bank's exam.
[[nodiscard]] std::optional<Session> load_session(Database& database, const Bank& bank, RowId session);
[[nodiscard]] std::optional<RowId> find_session(Database& database, RowId learner, std::string_view request_key);
/// Newest first.
[[nodiscard]] std::vector<RowId> sessions_of(Database& database, RowId learner);
/// The learner's open sessions that have a time limit.
[[nodiscard]] std::vector<RowId> running_timed_sessions(Database& database, RowId learner);
/// Whether its learner has another one. A session that is not stored yet is the newest.
[[nodiscard]] bool has_open_or_newer_session(Database& database, const Session& session);

[[nodiscard]] std::optional<SessionHolder> load_session_holder(Database& database, RowId session);

/// Stores the cursor and the ending.
void save_session_progress(Database& database, const Session& session);
void save_shadow_test(Database& database, const Session& session);
/// Stores the question that was just added to the session, and has no answer yet.
void add_last_session_item(Database& database, const Bank& bank, const Session& session);
/// Stores what has changed of session.items[position].
void save_session_item(Database& database, const Session& session, std::size_t position);
/// Only the first review is kept.
void note_review(Database& database, RowId session, Time time);

}  // namespace ogive::data
