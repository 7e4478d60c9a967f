#include "ogive/data/store/marks/part_marks.hpp"

#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void multiply_part_marks(Database& database, const Bank& bank, ItemIndex item, int factor) {
  execute(database,
          "UPDATE responses SET part_score = part_score * ?3 "
          "WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?1) AND item_id = ?2 AND part_score > 0",
          bank.exam(), bank.row_of(item), factor);
  execute(database, "UPDATE session_items SET part_score = part_score * ?2 WHERE item_id = ?1 AND part_score > 0",
          bank.row_of(item), factor);
}

void award_part_marks(Database& database, const Bank& bank, RowId learner, std::size_t place, Outcome outcome) {
  execute(database,
          "UPDATE responses SET part_score = ?3 WHERE learner_id = ?1 AND position = "
          "(SELECT position FROM responses WHERE learner_id = ?1 ORDER BY position LIMIT 1 OFFSET ?2)",
          learner, static_cast<std::int64_t>(place), stored_part_score(outcome));
  mark_evidence_changed(database, bank.exam(), 1);
}

}  // namespace ogive::data
