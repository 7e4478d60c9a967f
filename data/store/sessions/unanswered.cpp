#include "ogive/data/store/sessions/unanswered.hpp"

#include <limits>

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::map<RowId, std::vector<MockQuestion>> load_mock_questions(Database& database, const Bank& bank,
                                                               std::optional<RowId> learner, Mocks mocks) {
  std::map<RowId, std::vector<MockQuestion>> questions;
  Query query(database,
              "SELECT learner_id, item_id, coalesce(answered_next_in - 1, sessions.id), "
              "iif(shown, finished_at, reviewed_at), shown FROM sessions "
              "CROSS JOIN learners ON learners.id = learner_id CROSS JOIN session_items ON session_id = sessions.id "
              "WHERE learner_id BETWEEN ? AND ? AND exam_id = ? AND mode = 'mock' AND (? OR finished_at IS NULL) "
              "AND (finished_at IS NULL OR (correct IS NULL OR discarded) AND (shown OR reviewed_at IS NOT NULL))",
              learner.value_or(0), learner.value_or(std::numeric_limits<RowId>::max()), bank.exam(),
              mocks == Mocks::all);
  while (query.next()) {
    questions[query.get<RowId>(0)].push_back({.item = bank.index_of(query.get<RowId>(1)),
                                              .session = query.get<RowId>(2),
                                              .key_shown_at = query.get<std::optional<Time>>(3),
                                              .shown = query.get<bool>(4)});
  }
  return questions;
}

std::vector<RowId> open_exams_of(Database& database, RowId learner) {
  return select_rows(
      database, "SELECT id FROM sessions WHERE learner_id = ? AND finished_at IS NULL AND mode <> 'practice'", learner);
}

}  // namespace ogive::data
