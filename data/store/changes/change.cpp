#include "ogive/data/store/changes/change.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

Change::Change(Database& database, RowId exam, std::string_view kind, std::string_view summary, Time now)
    : database_(database),
      outer_(open_change(database)),
      row_(insert(database, "INSERT INTO changes (exam_id, kind, summary, made_at) VALUES (?, ?, ?, ?)", exam, kind,
                  summary, now)) {
  database.connection().open_change = row_;
}

Change::~Change() { database_.connection().open_change = outer_; }

void Change::set_summary(std::string_view summary) {
  execute(database_, "UPDATE changes SET summary = ? WHERE id = ?", summary, row_);
}

void Change::drop() {
  execute(database_, "DELETE FROM change_records WHERE change_id = ?", row_);
  execute(database_, "DELETE FROM imported_learners WHERE change_id = ?", row_);
  execute(database_, "UPDATE item_versions SET change_id = NULL WHERE change_id = ?", row_);
  execute(database_, "DELETE FROM changes WHERE id = ?", row_);
  // Nobody has been told its number, so it leaves no gap.
  execute(database_, "UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = 'changes' AND seq = ?", row_);
  database_.connection().open_change = outer_;
}

std::optional<RowId> Change::keep_if_any() {
  if (select_value<RowId>(database_,
                          "SELECT change_id FROM item_versions WHERE change_id = ?1 UNION ALL "
                          "SELECT change_id FROM change_records WHERE change_id = ?1",
                          row_)) {
    return row_;
  }
  drop();
  return std::nullopt;
}

RowId open_change(Database& database) { return database.connection().open_change; }

}  // namespace ogive::data
