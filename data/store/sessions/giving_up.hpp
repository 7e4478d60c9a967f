#pragma once

#include "ogive/data/records/session.hpp"
#include "ogive/data/store/database.hpp"

// Giving up a session, or one question of it.
namespace ogive::data {

void mark_discarded(Database& database, RowId session);
[[nodiscard]] bool is_discarded(Database& database, const Session& session);

/// Takes the last question out of the session, which from then on skips those that cannot be answered.
void drop_unanswerable_question(Database& database, Session& session);
[[nodiscard]] bool skips_unanswerable(Database& database, RowId session);

}  // namespace ogive::data
