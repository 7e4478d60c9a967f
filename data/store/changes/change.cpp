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
  execute(database_, "DELETE FROM changes WHERE id = ?", row_);
  database_.connection().open_change = outer_;
}

RowId open_change(Database& database) { return database.connection().open_change; }

}  // namespace ogive::data
