#include "ogive/engine/upkeep/feed.hpp"

#include <charconv>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/session/session.hpp"

namespace ogive::engine {
namespace {

data::RowId row_of_cursor(data::Database& database, std::string_view cursor) {
  data::RowId row = 0;
  std::from_chars(cursor.data(), cursor.data() + cursor.size(), row);
  if (!cursor.empty() && (row < 0 || std::to_string(row) != cursor)) {
    throw data::Error::invalid(
        fmt::format("{} is not a cursor: give the \"next\" of an earlier reply, or none", data::in_quotes(cursor)));
  }
  if (row > data::last_event_row(database)) {
    throw data::Error::invalid(
        fmt::format("the cursor {} lies past the end of the feed. If the database was restored from a backup, start "
                    "again without one",
                    row));
  }
  return row;
}

}  // namespace

Feed read_feed(const Exam& exam, std::string_view after, int limit) {
  const data::RowId row = row_of_cursor(exam.database(), after);
  for (const data::RowId session : data::overdue_sessions(exam.database(), exam.row(), exam.now(), limit)) {
    static_cast<void>(show_session(exam, session_id(session)));
  }
  Feed feed{.events = data::load_events(exam.database(), exam.row(), row, limit)};
  feed.next = std::to_string(feed.events.empty() ? row : feed.events.back().row);
  return feed;
}

}  // namespace ogive::engine
