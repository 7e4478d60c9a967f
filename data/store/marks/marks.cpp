#include "ogive/data/store/marks/marks.hpp"

#include <vector>

#include <fmt/core.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void MarkWriter::note(ItemIndex item, Choice answer, const std::string& typed) {
  if (typed.empty() ? !answer.empty() && noted_.insert(std::uint64_t{item} << 32U | answer.bits()).second
                    : noted_typed_.emplace(item, typed).second) {
    execute(database_,
            "INSERT INTO marks (item_id, answer, outcome) VALUES (?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET outcome = ?3 WHERE outcome IS NOT ?3",
            bank_.row_of(item), stored_answer(answer, typed), bank_.mark(item, answer, typed));
  }
}

void mark_again(Database& database, const Bank& bank, ItemIndex item) {
  std::vector<std::pair<Choice, std::string>> answers;
  for (Query query(database, "SELECT answer FROM marks WHERE item_id = ?", bank.row_of(item)); query.next();) {
    auto& [answer, typed] = answers.emplace_back();
    read_stored_answer(bank[item], query.get<std::string>(0), answer, typed);
  }
  MarkWriter marks(database, bank);
  for (const auto& [answer, typed] : answers) {
    marks.note(item, answer, typed);
  }
}

void rebuild_marks(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  if (items.empty()) {
    return;
  }
  const std::vector<double> rows = row_list(bank, items);
  execute(database, "DELETE FROM marks WHERE item_id IN (SELECT value FROM json_each(?))", rows);
  execute(database,
          "INSERT OR IGNORE INTO marks (item_id, answer) SELECT item_id, answer FROM shown_responses "
          "WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ? AND NOT guest) AND answer IS NOT NULL "
          "AND item_id IN (SELECT value FROM json_each(?)) AND superseded_outcome IS NULL",
          bank.exam(), rows);
  for (const ItemIndex item : items) {
    mark_again(database, bank, item);
  }
  recount_first_answers(database, bank, items);
}

void freeze_marks(Database& database, const Bank& bank, ItemIndex item) {
  const RowId row = bank.row_of(item);
  keep_answers(database, bank, {&item, 1});
  for (const auto& [table, rows] : kAnswerTables) {
    execute(database,
            fmt::format("UPDATE {0} SET (correct, part_score) = (outcome = 1, iif(outcome > 1, outcome - 1, NULL)) "
                        "FROM (SELECT answer AS given, outcome FROM marks WHERE item_id = ?2 AND outcome IS NOT NULL) "
                        "WHERE {1} AND answer = given",
                        table, rows),
            bank.exam(), row);
    execute(database,
            fmt::format("UPDATE {} SET answer = {} WHERE {}", table, table == "responses" ? "NULL" : "''", rows),
            bank.exam(), row);
  }
  execute(database, "DELETE FROM marks WHERE item_id = ?", row);
  recount_first_answers(database, bank, {&item, 1});
}

void demote_full_marks(Database& database, const Bank& bank, ItemIndex item) {
  if (bank.max_score(item) == 1) {  // A right answer stays right.
    return;
  }
  keep_answers(database, bank, {&item, 1});
  for (const auto& [table, rows] : kAnswerTables) {
    execute(database, fmt::format("UPDATE {} SET correct = 0, part_score = ?3 WHERE {} AND correct", table, rows),
            bank.exam(), bank.row_of(item), bank.max_score(item));
  }
  recount_first_answers(database, bank, {&item, 1});
}

}  // namespace ogive::data
