#include "ogive/data/store/changes/meanings.hpp"

#include <fmt/core.h>

#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {

std::vector<int> load_meanings(Database& database, RowId exam) {
  std::vector<int> meanings;
  for (Query query(database, "SELECT meaning FROM items WHERE exam_id = ? ORDER BY id", exam); query.next();) {
    meanings.push_back(query.get<int>(0));
  }
  return meanings;
}

void start_afresh(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  std::map<ItemIndex, int> next;
  for (const ItemIndex item : items) {
    next[item] = present_version(database, bank.row_of(item)) + 1;
  }
  leave_meanings(database, bank, next);
}

void leave_meanings(Database& database, const Bank& bank, const std::map<ItemIndex, int>& next) {
  if (next.empty()) {
    return;
  }
  const std::vector<double> rows = row_list(bank, vector_of(next, [](const auto& entry) { return entry.first; }));
  execute(database,
          "UPDATE responses SET superseded_outcome = coalesce((SELECT outcome FROM marks WHERE marks.item_id = "
          "responses.item_id AND marks.answer = responses.answer), part_score + 1, correct) "
          "WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?) "
          "AND item_id IN (SELECT value FROM json_each(?)) AND superseded_outcome IS NULL",
          bank.exam(), rows);
  // Its answers are in the letters of the present version. One that an open mock has not come to is asked as it will
  // be.
  execute(database,
          "UPDATE session_items SET superseded = 1, version = (SELECT version FROM items WHERE id = item_id) "
          "WHERE item_id IN (SELECT value FROM json_each(?)) AND NOT superseded "
          "AND (shown OR session_id IN (SELECT id FROM sessions WHERE finished_at IS NOT NULL))",
          rows);
  mark_evidence_changed(database, bank.exam(), next.size());
  for (const auto& [item, meaning] : next) {
    const RowId row = bank.row_of(item);
    note_answers_changed(database, row);
    for (Query sources(database, "SELECT DISTINCT source FROM votes WHERE item_id = ?", row); sources.next();) {
      keep_votes(database, row, sources.get<std::string>(0));
    }
    for (Query flags(database, "SELECT flag FROM dismissed_flags WHERE item_id = ?", row); flags.next();) {
      keep_dismissals(database, row, flags.get<std::string>(0));
    }
    for (const std::string_view table : {"votes", "dismissed_flags", "marks", "first_answers"}) {
      execute(database, fmt::format("DELETE FROM {} WHERE item_id = ?", table), row);
    }
    execute(database, "UPDATE response_counts SET superseded = responses WHERE item_id = ?", row);
    execute(database, "UPDATE items SET meaning = ? WHERE id = ?", meaning, row);
  }
}

void revive_responses(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  if (items.empty()) {
    return;
  }
  const auto of_present_meaning = [](std::string_view table) {
    return fmt::format(
        "item_id IN (SELECT value FROM json_each(?1)) AND (SELECT meaning FROM items WHERE id = {0}.item_id) = "
        "coalesce((SELECT meaning FROM item_versions AS v WHERE v.item_id = {0}.item_id AND v.version = {0}.version), "
        "1)",
        table);
  };
  const std::vector<double> rows = row_list(bank, items);
  // A version whose successor has the same meaning was kept on a screen, and its letters are not today's.
  execute(database,
          "UPDATE session_items SET superseded = 0 WHERE " + of_present_meaning("session_items") +
              " AND NOT EXISTS (SELECT 1 FROM item_versions AS next JOIN items ON items.id = next.item_id "
              "WHERE next.item_id = session_items.item_id AND next.version = session_items.version + 1 "
              "AND next.meaning = items.meaning)",
          rows);
  execute(database,
          "UPDATE responses SET superseded_outcome = NULL WHERE learner_id IN (SELECT id FROM learners WHERE "
          "exam_id = ?2) AND " +
              of_present_meaning("responses") +
              " AND NOT EXISTS (SELECT 1 FROM session_items AS asked WHERE asked.session_id = responses.session_id "
              "AND asked.item_id = responses.item_id AND superseded)",
          rows, bank.exam());
}

}  // namespace ogive::data
