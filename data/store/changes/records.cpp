#include "ogive/data/store/changes/records.hpp"

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void add_change_record(Database& database, std::string_view subject, const ChangeRecord& record) {
  if (const RowId change = open_change(database); change != 0) {
    execute(database,
            "INSERT INTO change_records (change_id, subject, item_id, name, earlier) SELECT ?1, ?2, ?3, ?4, ?5 "
            "WHERE NOT EXISTS (SELECT 1 FROM item_versions WHERE item_id = ?3 AND version = 1 AND change_id = ?1) "
            "AND NOT EXISTS (SELECT 1 FROM change_records INDEXED BY change_records_by_subject "
            "WHERE item_id IS ?3 AND subject = ?2 AND name = ?4 AND change_id = ?1)",
            change, subject, record.item, record.name, record.earlier);
  }
}

std::vector<ChangeRecord> load_change_records(Database& database, RowId change, std::string_view subject) {
  std::vector<ChangeRecord> records;
  Query query(database,
              "SELECT item_id, name, earlier FROM change_records WHERE change_id = ? AND subject = ? ORDER BY rowid",
              change, subject);
  while (query.next()) {
    ChangeRecord& record = records.emplace_back();
    query.read(record.item, record.name, record.earlier);
  }
  return records;
}

std::optional<StoredChange> later_change_to(Database& database, RowId change, std::string_view subject,
                                            std::optional<RowId> item, const std::optional<std::string>& name) {
  Query query(database,
              "SELECT exam_id, id FROM change_records INDEXED BY change_records_by_subject "
              "CROSS JOIN changes ON id = change_id WHERE item_id IS ?2 AND subject = ?3 "
              "AND (?4 IS NULL OR name = ?4) AND change_id > ?1 AND undone_at IS NULL AND kind <> ?5 "
              "AND exam_id = (SELECT exam_id FROM changes WHERE id = ?1) ORDER BY id DESC",
              change, item, subject, name, kUndoKind);
  return query.next() ? std::optional(require_change(database, query.get<RowId>(0), query.get<RowId>(1)))
                      : std::nullopt;
}

}  // namespace ogive::data
