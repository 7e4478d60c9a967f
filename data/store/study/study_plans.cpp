#include "ogive/data/store/study/study_plans.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

StudyPlan load_study_plan(Database& database, RowId learner) {
  StudyPlan plan;
  Query query(database, "SELECT coalesce(exam_date, ''), minutes, time_zone FROM study_plans WHERE learner_id = ?",
              learner);
  if (query.next()) {
    query.read(plan.exam_date, plan.minutes, plan.time_zone);
  }
  return plan;
}

void save_study_plan(Database& database, RowId learner, const StudyPlan& plan) {
  execute(database,
          "REPLACE INTO study_plans (learner_id, exam_date, minutes, time_zone) VALUES (?, nullif(?, ''), ?, ?)",
          learner, plan.exam_date, plan.minutes, plan.time_zone);
}

std::vector<DaySession> load_day_sessions(Database& database, RowId learner, Time since) {
  std::vector<DaySession> sessions;
  Query query(database,
              "SELECT sessions.id, day, mode = 'mock', finished_at IS NULL, "
              "iif(mode = 'mock', count(*), max_length) - count(correct), "
              "total(answered_at >= ?2 AND NOT (discarded AND mode = 'mock')) "
              "FROM sessions CROSS JOIN session_items ON session_id = sessions.id "
              "WHERE learner_id = ?1 AND day <> '' AND coalesce(finished_at, ?2) >= ?2 "
              "GROUP BY sessions.id ORDER BY sessions.id",
              learner, since);
  while (query.next()) {
    DaySession& one = sessions.emplace_back();
    query.read(one.row, one.day, one.is_mock, one.is_open, one.unanswered, one.answered_since);
  }
  return sessions;
}

std::optional<Time> last_mock_start(Database& database, RowId learner) {
  return select_value<Time>(
      database,
      "SELECT max(started_at) FROM sessions WHERE learner_id = ? AND mode = 'mock' AND NOT discarded AND (day <> '' "
      "OR EXISTS (SELECT 1 FROM session_items WHERE session_id = sessions.id AND correct NOT NULL))",
      learner);
}

}  // namespace ogive::data
