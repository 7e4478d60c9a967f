#include "ogive/data/store/marks/part_marks.hpp"

#include <fmt/core.h>

#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void multiply_part_marks(Database& database, const Bank& bank, ItemIndex item, int factor) {
  keep_answers(database, bank, {&item, 1});
  for (const auto& [table, rows] : kAnswerTables) {
    execute(database,
            fmt::format("UPDATE {} SET part_score = part_score * ?3 WHERE {} AND part_score > 0", table, rows),
            bank.exam(), bank.row_of(item), factor);
  }
}

void award_part_marks(Database& database, const Bank& bank, RowId learner, std::size_t place, Outcome outcome) {
  keep_answer(database, learner, place);
  execute(database,
          "UPDATE responses SET part_score = ?3 WHERE learner_id = ?1 AND position = "
          "(SELECT position FROM shown_responses WHERE learner_id = ?1 ORDER BY position LIMIT 1 OFFSET ?2)",
          learner, static_cast<std::int64_t>(place), stored_part_score(outcome));
  mark_evidence_changed(database, bank.exam(), 1);
}

}  // namespace ogive::data
