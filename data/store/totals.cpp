#include "ogive/data/store/totals.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

ExamTotals load_totals(Database& database, RowId exam) {
  ExamTotals totals;
  Query query(database,
              "SELECT items, items_with_votes, votes, learners - (SELECT total(learners) FROM drafts, draft_groups "
              "WHERE hidden AND exam = ?1), responses FROM exam_totals WHERE exam_id = ?1",
              exam);
  if (query.next()) {
    query.read(totals.items, totals.items_with_votes, totals.votes, totals.learners, totals.responses);
  }
  return totals;
}

bool has_outcome_imported_after(Database& database, RowId exam, Time time) {
  return select_value<int>(database,
                           "SELECT 1 FROM outcomes CROSS JOIN learners ON learners.id = learner_id "
                           "WHERE imported_at > ? AND exam_id = ?",
                           time, exam)
      .has_value();
}

}  // namespace ogive::data
