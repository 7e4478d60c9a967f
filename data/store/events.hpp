#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

// The feed that a site's back end reads. Each event is added in the transaction that makes it happen, and none is about
// a guest. A trigger adds that of a calibration.

namespace ogive::data {

struct Event {
  RowId row = 0;
  std::string type;
  Time happened_at = 0;
  std::string learner;  // Empty if it is about nobody.
  std::string details;  // A JSON object.
};

struct FinishedSession {
  RowId learner = 0;
  Time finished_at = 0;
  std::string session;
  std::string_view mode;
  std::string form;
  std::string_view ending;
  std::size_t answered = 0;
  std::optional<double> points;  // Empty without a score.
  std::optional<double> max_points;
  std::optional<bool> passed;
};

void add_session_event(Database& database, const FinishedSession& finished);
/// For those of the forecasts that were just stored whose verdict differs from their learner's last.
void add_verdict_events(Database& database, std::size_t forecasts);
void add_report_event(Database& database, RowId learner, std::string_view item, std::string_view comment, Time now);

/// Oldest first.
[[nodiscard]] std::vector<Event> load_events(Database& database, RowId exam, RowId after, int limit);
/// Of any exam, even if it has been erased since; 0 before the first.
[[nodiscard]] RowId last_event_row(Database& database);

/// Open sessions whose time limit has passed, whose end is yet to be stored and told.
[[nodiscard]] std::vector<RowId> overdue_sessions(Database& database, RowId exam, Time now, int limit);

}  // namespace ogive::data
