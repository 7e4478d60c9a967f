#include "ogive/data/store/imports/imported_responses.hpp"

#include <vector>

#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// A learner's last position is also the count of their responses.
void close_up_responses(Database& database, RowId learner, std::int64_t first_gap) {
  const std::vector<std::int64_t> later = select_rows(
      database, "SELECT position FROM responses WHERE learner_id = ? AND position > ? ORDER BY 1", learner, first_gap);
  for (const std::int64_t position : later) {
    execute(database, "UPDATE responses SET position = ? WHERE learner_id = ? AND position = ?", first_gap++, learner,
            position);
  }
}

}  // namespace

std::int64_t remove_responses_of(Database& database, const Bank& bank, RowId change) {
  std::vector<std::pair<RowId, std::int64_t>> first_positions;
  for (Query query(database,
                   "SELECT learner_id, min(position) FROM responses WHERE change_id = ? "
                   "AND learner_id IN (SELECT id FROM learners WHERE exam_id = ?) GROUP BY learner_id",
                   change, bank.exam());
       query.next();) {
    first_positions.emplace_back(query.get<RowId>(0), query.get<std::int64_t>(1));
  }
  if (first_positions.empty()) {
    return 0;
  }
  std::int64_t removed = 0;
  for (const auto& [learner, first] : first_positions) {
    count_first_answers_of(database, learner, -1);
    execute(database,
            "UPDATE outcomes SET responses_before = responses_before - (SELECT count(*) FROM responses "
            "WHERE learner_id = ?1 AND change_id = ?2 AND position <= responses_before) WHERE learner_id = ?1",
            learner, change);
    removed += execute(database, "DELETE FROM responses WHERE learner_id = ? AND change_id = ?", learner, change);
    close_up_responses(database, learner, first);
    count_first_answers_of(database, learner, 1);
  }
  execute(
      database,
      "DELETE FROM marks WHERE (item_id, answer) IN ("
      "SELECT item_id, answer FROM marks WHERE item_id IN (SELECT id FROM items WHERE exam_id = ?1) EXCEPT "
      "SELECT item_id, answer FROM shown_responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?1))",
      bank.exam());
  mark_evidence_changed(database, bank.exam(), static_cast<std::size_t>(removed));
  mark_bank_changed(database, bank.exam());  // What is cached of a learner expects their history only to grow.
  return removed;
}

}  // namespace ogive::data
