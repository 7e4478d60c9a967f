#include "ogive/data/store/upkeep/whole_exams.hpp"

#include <fmt/core.h>

#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/sessions/forms.hpp"
#include "ogive/data/store/slices/draft.hpp"
#include "ogive/data/store/upkeep/exam_versions.hpp"

namespace ogive::data {
namespace {

/// Of their references, only `item_id` is made to point into the copy.
void copy_rows_of_items(Database& database, std::string_view table, RowId from, RowId to) {
  const std::string columns =
      select_value<std::string>(database, "SELECT group_concat(name) FROM pragma_table_info(?) WHERE name <> 'item_id'",
                                table)
          .value_or("");
  execute(database,
          fmt::format("INSERT INTO {0} (item_id, {1}) SELECT new_id, {1} FROM {0} JOIN "
                      "(SELECT old.id AS old_id, new.id AS new_id FROM items AS old JOIN items AS new USING (name) "
                      " WHERE old.exam_id = ? AND new.exam_id = ?) ON item_id = old_id",
                      table, columns),
          from, to);
}

/// The questions' versions and the changes behind them, which tell an import what the owner has edited.
void copy_history(Database& database, RowId from, RowId to) {
  constexpr std::string_view kReadByImports = "subject IN ('passage', 'answers')";
  copy_rows_of_items(database, "item_versions", from, to);
  execute(database,
          "UPDATE items SET (version, meaning) = (SELECT version, meaning FROM items AS old "
          "WHERE old.exam_id = ? AND old.name = items.name) WHERE exam_id = ?",
          from, to);
  execute(database,
          "INSERT OR IGNORE INTO exam_pictures (exam_id, hash) SELECT ?, hash FROM exam_pictures WHERE exam_id = ?", to,
          from);
  const std::string changes = fmt::format(
      "SELECT id FROM changes WHERE exam_id = ? AND (EXISTS (SELECT 1 FROM item_versions WHERE change_id = "
      "changes.id) OR EXISTS (SELECT 1 FROM change_records WHERE change_id = changes.id AND {})) ORDER BY id",
      kReadByImports);
  for (const RowId change : select_rows(database, changes, from)) {
    const RowId copy = insert(database,
                              "INSERT INTO changes (exam_id, kind, summary, made_at, undone_at) "
                              "SELECT ?, kind, summary, made_at, undone_at FROM changes WHERE id = ?",
                              to, change);
    execute(database,
            "UPDATE item_versions SET change_id = ? WHERE change_id = ? "
            "AND (SELECT exam_id FROM items WHERE id = item_id) = ?",
            copy, change, to);
    execute(
        database,
        fmt::format("INSERT INTO change_records (change_id, subject, item_id, name, earlier) "
                    "SELECT ?1, subject, (SELECT new.id FROM items AS old JOIN items AS new USING (name) "
                    " WHERE old.id = item_id AND new.exam_id = ?3), name, earlier "
                    "FROM change_records WHERE change_id = ?2 AND {} UNION ALL SELECT ?1, 'copied', NULL, '', 'null'",
                    kReadByImports),
        copy, change, to);
  }
}

}  // namespace

void rename_exam(Database& database, RowId exam, std::string_view name) {
  execute(database, "REPLACE INTO former_exam_names (name, exam_id) SELECT name, id FROM exams WHERE id = ?", exam);
  execute(database, "UPDATE exams SET name = ? WHERE id = ?", name, exam);
}

std::optional<std::string> new_name_of_exam(Database& database, std::string_view former_name) {
  return select_value<std::string>(database,
                                   "SELECT exams.name FROM former_exam_names AS former JOIN exams ON id = exam_id "
                                   "WHERE former.name = ?1 AND NOT EXISTS (SELECT 1 FROM exams WHERE name = ?1)",
                                   former_name);
}

Bank copy_bank(Database& database, const Bank& bank, RowId exam) {
  Bank copy(exam);
  copy.blueprint = bank.blueprint;
  write_hidden(database, [&] { save_blueprint(database, exam, bank.blueprint); });
  for (const auto& entry : bank.passages) {
    write_hidden(database, [&] { save_passage(database, copy, entry.second); });
  }
  for (const Item& item : bank.items()) {
    write_hidden(database, [&] { save_item(database, copy, item); });
  }
  reveal_draft(database);
  for (const std::string_view table : {"votes", "item_origins", "dismissed_flags"}) {
    copy_rows_of_items(database, table, bank.exam(), exam);
  }
  copy_history(database, bank.exam(), exam);
  for (const Form& form : load_forms(database, bank)) {
    save_form(database, copy, form);
  }
  copy_exam_versions(database, bank.exam(), exam);
  return copy;
}

std::map<std::string, std::int64_t> delete_exam(Database& database, RowId exam) {
  const UncheckedForeignKeys unchecked(database);
  Transaction transaction(database, Transaction::write);
  execute(database, "UPDATE exams SET active_calibration = NULL WHERE id = ?", exam);
  hand_over_exam_tokens(database, exam);
  std::map<std::string, std::int64_t> deleted = delete_with_dependents(database, "exams", exam);
  // Until then the search index keeps deleted words, marked as such.
  execute(database, "INSERT INTO item_search (item_search) VALUES ('optimize')");
  execute(database, "INSERT OR IGNORE INTO deleted_exams (id) VALUES (?)", exam);
  drop_owner_replies(database);  // They are sealed, so there is no telling which of them are about this exam.
  transaction.commit();
  return deleted;
}

bool is_deleted_exam(Database& database, RowId exam) {
  return select_value<RowId>(database, "SELECT id FROM deleted_exams WHERE id = ?", exam).has_value();
}

}  // namespace ogive::data
