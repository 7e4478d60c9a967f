#include "ogive/data/store/sessions/giving_up.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

void mark_discarded(Database& database, RowId session) {
  execute(database, "UPDATE sessions SET discarded = 1 WHERE id = ?", session);
}

bool is_discarded(Database& database, const Session& session) {
  return session.stop_reason.has_value() &&
         select_value<RowId>(database, "SELECT id FROM sessions WHERE id = ? AND discarded", session.row).has_value();
}

void drop_unanswerable_question(Database& database, Session& session) {
  execute(database, "DELETE FROM session_items WHERE session_id = ? AND position = ?", session.row,
          session.items.size());
  execute(database, "UPDATE sessions SET skips_unanswerable = 1 WHERE id = ?", session.row);
  session.items.pop_back();
}

bool skips_unanswerable(Database& database, RowId session) {
  return select_value<RowId>(database, "SELECT id FROM sessions WHERE id = ? AND skips_unanswerable", session)
      .has_value();
}

}  // namespace ogive::data
