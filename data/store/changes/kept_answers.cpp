#include "ogive/data/store/changes/kept_answers.hpp"

#include <fmt/core.h>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/kept_json.hpp"
#include "ogive/data/store/changes/records.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kAnswersSubject = "answers";

std::string path_in_earlier(RowId change) { return fmt::format("$.c{}", change); }

/// One import can move an item's options twice, in two files.
void note_moves(Database& database, RowId item, const OptionMoves& moves) {
  const std::optional<std::string> noted = select_value<std::string>(
      database, "SELECT earlier FROM change_records WHERE item_id = ? AND subject = ? AND name = '' AND change_id = ?",
      item, kAnswersSubject, open_change(database));
  auto positions = parse_kept<decltype(OptionMoves::positions)>(noted.value_or("[]"));
  for (std::optional<std::size_t>& position : positions) {
    position = position && *position < moves.positions.size() ? moves.positions[*position] : std::nullopt;
  }
  execute(database,
          "UPDATE change_records SET earlier = ? WHERE item_id = ? AND subject = ? AND name = '' AND change_id = ?",
          kept_text(kept_json(positions.empty() ? moves.positions : positions)), item, kAnswersSubject,
          open_change(database));
}

}  // namespace

std::vector<double> row_list(const Bank& bank, std::span<const ItemIndex> items) {
  return vector_of(items, [&](ItemIndex item) { return static_cast<double>(bank.row_of(item)); });
}

void note_answers_changed(Database& database, RowId item) {
  add_change_record(database, kAnswersSubject, {.item = item, .earlier = "[]"});
}

void keep_answers(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  for (const ItemIndex item : items) {
    note_answers_changed(database, bank.row_of(item));
  }
  const std::string path = path_in_earlier(open_change(database));
  const std::vector<double> rows = row_list(bank, items);
  execute(database,
          "UPDATE responses SET earlier = json_insert(coalesce(earlier, '{}'), ?, json_array(answer, correct, "
          "part_score)) WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?) "
          "AND item_id IN (SELECT value FROM json_each(?)) AND superseded_outcome IS NULL",
          path, bank.exam(), rows);
  execute(database,
          "UPDATE session_items SET earlier = json_insert(coalesce(earlier, '{}'), ?, json_array(answer, correct, "
          "part_score, option_order)) WHERE item_id IN (SELECT value FROM json_each(?)) AND NOT superseded",
          path, rows);
}

void keep_answers(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves) {
  keep_answers(database, bank, vector_of(moves, [](const auto& moved) { return moved.first; }));
  for (const auto& [item, moved] : moves) {
    note_moves(database, bank.row_of(item), moved);
  }
}

void keep_answer(Database& database, RowId learner, std::size_t place) {
  const RowId change = open_change(database);
  if (change == 0) {
    return;
  }
  const std::optional<std::int64_t> position = select_value<std::int64_t>(
      database, "SELECT position FROM shown_responses WHERE learner_id = ? ORDER BY 1 LIMIT 1 OFFSET ?", learner,
      place);
  execute(database,
          "UPDATE responses SET earlier = json_insert(coalesce(earlier, '{}'), ?, json_array(answer, correct, "
          "part_score)) WHERE learner_id = ? AND position = ?",
          path_in_earlier(change), learner, position);
  if (const auto item = select_value<RowId>(
          database, "SELECT item_id FROM responses WHERE learner_id = ? AND position = ?", learner, position)) {
    note_answers_changed(database, *item);
  }
}

std::map<ItemIndex, OptionMoves> load_answer_changes(Database& database, const Bank& bank, RowId change) {
  std::map<ItemIndex, OptionMoves> moves;
  for (const ChangeRecord& record : load_change_records(database, change, kAnswersSubject)) {
    moves[bank.index_of(record.item.value_or(0))].positions =
        parse_kept<decltype(OptionMoves::positions)>(record.earlier);
  }
  return moves;
}

std::optional<StoredChange> later_change_to_answers(Database& database, RowId change, RowId item) {
  return later_change_to(database, change, kAnswersSubject, item);
}

void restore_answers(Database& database, const Bank& bank, RowId change, std::span<const ItemIndex> items) {
  if (items.empty()) {
    return;
  }
  const std::vector<double> rows = row_list(bank, items);
  constexpr std::string_view kRestored =
      "answer = json_extract(earlier, ?1 || '[0]'), correct = json_extract(earlier, ?1 || '[1]'), "
      "part_score = json_extract(earlier, ?1 || '[2]'), earlier = nullif(json_remove(earlier, ?1, ?2), '{}')";
  const std::string path = path_in_earlier(change);
  const std::string path_of_undo = path_in_earlier(open_change(database));
  execute(database,
          fmt::format("UPDATE responses SET {} WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?3) "
                      "AND json_type(earlier, ?1) IS NOT NULL",
                      kRestored),
          path, path_of_undo, bank.exam());
  execute(database,
          fmt::format("UPDATE session_items SET {}, option_order = json_extract(earlier, ?1 || '[3]') "
                      "WHERE json_type(earlier, ?1) IS NOT NULL AND item_id IN (SELECT value FROM json_each(?3))",
                      kRestored),
          path, path_of_undo, rows);
}

}  // namespace ogive::data
