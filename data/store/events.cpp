#include "ogive/data/store/events.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

void add_session_event(Database& database, const FinishedSession& finished) {
  execute(database,
          "INSERT INTO events (exam_id, type, happened_at, learner_id, details) "
          "SELECT exam_id, 'session_finished', ?, id, json_object('session', ?, 'mode', ?, 'form', nullif(?, ''), "
          "  'ending', ?, 'answered', ?, 'points', ?, 'max_points', ?, "
          "  'passed', json(CASE ? WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)) "
          "FROM learners WHERE id = ? AND NOT guest",
          finished.finished_at, finished.session, finished.mode, finished.form, finished.ending, finished.answered,
          finished.points, finished.max_points, finished.passed, finished.learner);
}

void add_verdict_events(Database& database, std::size_t forecasts) {
  const RowId last_earlier_forecast =
      select_value<RowId>(database, "SELECT max(id) - ? FROM forecasts", forecasts).value_or(0);
  // One row at a time, since SQLite would make a table of even a single forecast for each whole statement.
  Query changed(database,
                "SELECT learners.exam_id, runs.created_at, learner_id, verdict, feed_verdict, pass_probability "
                "FROM forecasts CROSS JOIN learners ON learners.id = learner_id "
                "CROSS JOIN forecast_runs AS runs ON runs.id = run_id "
                "WHERE forecasts.id > ? AND verdict <> feed_verdict AND NOT guest",
                last_earlier_forecast);
  while (changed.next()) {
    RowId exam = 0;
    Time time = 0;
    RowId learner = 0;
    std::string verdict;
    std::string previous;
    double chance = 0.0;
    changed.read(exam, time, learner, verdict, previous, chance);
    execute(database,
            "INSERT INTO events (exam_id, type, happened_at, learner_id, details) VALUES (?, 'verdict_changed', ?, ?, "
            "json_object('verdict', ?, 'previous_verdict', ?, 'pass_probability', round(?, 4)))",
            exam, time, learner, verdict, previous, chance);
    execute(database, "UPDATE learners SET feed_verdict = ? WHERE id = ?", verdict, learner);
  }
}

void add_report_event(Database& database, RowId learner, std::string_view item, std::string_view comment, Time now) {
  execute(database,
          "INSERT INTO events (exam_id, type, happened_at, learner_id, details) "
          "SELECT exam_id, 'question_reported', ?, id, json_object('item', ?, 'comment', nullif(?, '')) "
          "FROM learners WHERE id = ? AND NOT guest",
          now, item, comment, learner);
}

std::vector<Event> load_events(Database& database, RowId exam, RowId after, int limit) {
  std::vector<Event> events;
  Query query(database,
              "SELECT events.id, type, happened_at, learners.name, details FROM events "
              "LEFT JOIN learners ON learners.id = learner_id WHERE events.exam_id = ? AND events.id > ? "
              "ORDER BY events.id LIMIT ?",
              exam, after, limit);
  while (query.next()) {
    Event& event = events.emplace_back();
    query.read(event.row, event.type, event.happened_at, event.learner, event.details);
  }
  return events;
}

RowId last_event_row(Database& database) {
  return select_value<RowId>(database, "SELECT seq FROM sqlite_sequence WHERE name = 'events'").value_or(0);
}

std::vector<RowId> overdue_sessions(Database& database, RowId exam, Time now, int limit) {
  return select_rows(
      database,
      "SELECT sessions.id FROM sessions INDEXED BY running_timed_sessions CROSS JOIN learners "
      "ON learners.id = learner_id WHERE finished_at IS NULL AND minutes > 0 AND exam_id = ? AND NOT guest "
      "AND started_at + 60 * minutes <= ? ORDER BY started_at + 60 * minutes LIMIT ?",
      exam, now, limit);
}

}  // namespace ogive::data
