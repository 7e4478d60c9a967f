#include "ogive/data/store/sessions/disclosure.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<OpenQuestion> load_open_questions(Database& database, const Bank& bank, RowId learner, Time now,
                                              RowId except) {
  std::vector<OpenQuestion> questions;
  Query query(
      database,
      "SELECT item_id, sessions.id, mode <> 'practice' FROM sessions "
      "CROSS JOIN session_items ON session_id = sessions.id "
      "WHERE learner_id = ? AND finished_at IS NULL AND sessions.id <> ? AND (mode <> 'practice' OR correct IS NULL) "
      "AND (minutes IS NULL OR started_at + max(1, round(60 * minutes)) > ?) ORDER BY sessions.id",
      learner, except, now);
  while (query.next()) {
    questions.push_back(
        {.item = bank.index_of(query.get<RowId>(0)), .session = query.get<RowId>(1), .in_exam = query.get<bool>(2)});
  }
  return questions;
}

SealedAnswers load_sealed_answers(Database& database, const Bank& bank, RowId learner) {
  SealedAnswers sealed;
  Query query(database,
              "SELECT session_id, item_id, newest_open FROM sessions "
              "CROSS JOIN sealed_answers ON session_id = sessions.id WHERE learner_id = ?",
              learner);
  while (query.next()) {
    sealed[{query.get<RowId>(0), bank.index_of(query.get<RowId>(1))}] = query.get<RowId>(2);
  }
  return sealed;
}

void seal_answer(Database& database, const Bank& bank, const Session& session, ItemIndex item) {
  execute(database,
          "REPLACE INTO sealed_answers (session_id, item_id, newest_open) "
          "SELECT id, ?2, (SELECT max(id) FROM sessions WHERE learner_id = ?3 AND finished_at IS NULL) "
          "FROM sessions WHERE id = ?1 AND by_learner",
          session.row, bank.row_of(item), session.learner.row);
}

void mark_opened_by_learner(Database& database, RowId session) {
  execute(database, "UPDATE sessions SET by_learner = 1 WHERE id = ?", session);
}

bool predates_withholding(Database& database, RowId session) {
  return select_value<RowId>(database, "SELECT id FROM sessions WHERE id = ? AND predates_withholding", session)
      .has_value();
}

void note_answer_after_keys(Database& database, const Bank& bank, const Session& session, const SessionItem& answered) {
  execute(database,
          "UPDATE session_items SET answered_next_in = ?1 WHERE item_id = ?2 AND answered_next_in IS NULL AND "
          "session_id IN "
          "(SELECT id FROM sessions WHERE learner_id = ?3 AND id > ?1 AND mode = 'mock' "
          "AND ?4 IN (finished_at, reviewed_at))",
          session.row, bank.row_of(answered.item), session.learner.row, answered.answered_at);
}

}  // namespace ogive::data
