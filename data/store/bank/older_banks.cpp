#include <algorithm>
#include <span>
#include <vector>

#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/parts.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/bank/search_index.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/schema.hpp"

namespace ogive::data {
namespace {

void move_pictures_of_passages(Database& database) {
  for (const RowId row : select_rows(database, "SELECT rowid FROM passages WHERE instr(text, ';base64,')")) {
    Text text{select_value<std::string>(database, "SELECT text FROM passages WHERE rowid = ?", row).value_or("")};
    store_pictures(
        database, select_value<RowId>(database, "SELECT exam_id FROM passages WHERE rowid = ?", row).value_or(0), text);
    execute(database, "UPDATE passages SET text = ? WHERE rowid = ?", text.source, row);
  }
}

/// Not by save_item, to which the question would seem to have changed.
void rewrite_texts(Database& database, RowId exam, RowId row, const Item& before, const Item& after) {
  execute(database, "UPDATE items SET text = ?, explanation = ?, trap = ? WHERE id = ?", after.text.source,
          after.explanation.source, after.trap.source, row);
  for (std::size_t option = 0; option < after.options.size(); ++option) {
    execute(database, "UPDATE options SET text = ?, explanation = ? WHERE item_id = ? AND label = ?",
            after.options[option].text.source, after.options[option].explanation.source, row, option_label(option));
  }
  replace_parts(database, row, after.parts);
  // The curves of wrong answers hold for options with this fingerprint, and these are still the same options.
  execute(database,
          "UPDATE item_parameters SET options_fingerprint = ?1 WHERE item_id = ?2 AND options_fingerprint = ?3 "
          "AND ?1 <> ?3 AND calibration_id IN (SELECT id FROM calibrations WHERE exam_id = ?4)",
          fingerprint_of_options(after), row, fingerprint_of_options(before), exam);
}

void bring_items_to_format_4(Database& database, RowId exam, std::span<const RowId> rows) {
  const Bank bank = load_bank(database, exam, rows);
  for (ItemIndex index = 0; index < bank.size(); ++index) {
    Item item = bank[index];
    store_pictures(database, exam, item);
    if (item != bank[index]) {
      rewrite_texts(database, exam, bank.row_of(index), bank[index], item);
    }
    index_item(database, exam, bank.row_of(index), item);
  }
}

}  // namespace

void bring_banks_to_format_4(Database& database) {
  constexpr std::size_t kAtOnce = 50;  // Questions, whose pictures are in memory together.
  SQLite::Database& sqlite = database.connection().sqlite;
  const std::string guard =
      select_value<std::string>(database, "SELECT sql FROM sqlite_master WHERE name = 'item_parameters_are_immutable'")
          .value_or("");
  sqlite.exec("DROP TRIGGER IF EXISTS item_parameters_are_immutable");
  move_pictures_of_passages(database);
  for (const RowId exam : select_rows(database, "SELECT id FROM exams")) {
    const std::vector<RowId> rows = item_rows(database, exam);
    for (std::size_t first = 0; first < rows.size(); first += kAtOnce) {
      bring_items_to_format_4(database, exam, std::span(rows).subspan(first, std::min(kAtOnce, rows.size() - first)));
    }
  }
  sqlite.exec(guard);
}

}  // namespace ogive::data
