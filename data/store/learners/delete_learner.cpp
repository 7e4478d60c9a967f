#include "ogive/data/store/learners/delete_learner.hpp"

#include <vector>

#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner) {
  count_first_answers_of(database, learner, -1);
  hand_over_learner_tokens(database, learner);
  return delete_with_dependents(database, "learners", learner);
}

TypedAnswers answers_typed_only_by(Database& database, const Bank& bank, RowId learner) {
  TypedAnswers answers;
  std::vector<ItemIndex> items;
  for (const Response& response : load_stored_responses(database, bank, learner)) {
    if (!response.typed.empty()) {
      answers.emplace(bank.row_of(response.item), stored_answer(response.answer, response.typed));
      items.push_back(response.item);
    }
  }
  if (answers.empty()) {
    return answers;
  }
  const std::vector<double> rows = row_list(bank, items);
  Query others(database,
               "SELECT item_id, answer FROM responses WHERE learner_id IN "
               "(SELECT id FROM learners WHERE exam_id = ? AND id <> ? AND NOT guest) "
               "AND answer IS NOT NULL AND item_id IN (SELECT value FROM json_each(?))",
               bank.exam(), learner, rows);
  while (!answers.empty() && others.next()) {
    answers.erase({others.get<RowId>(0), others.get<std::string>(1)});
  }
  return answers;
}

void delete_marks_of(Database& database, const TypedAnswers& answers) {
  for (const auto& [item, answer] : answers) {
    execute(database,
            "DELETE FROM marks WHERE item_id = ?1 AND answer = ?2 "
            "AND NOT EXISTS (SELECT 1 FROM first_answers WHERE item_id = ?1 AND answer = ?2)",
            item, answer);
  }
}

}  // namespace ogive::data
