#include "ogive/data/store/bank/fixes.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<KeyChange> load_key_changes(Database& database, const Bank& bank, ItemIndex item) {
  std::vector<KeyChange> changes;
  Query query(database,
              "SELECT id, old_key, new_key, changed_at, undone_at FROM key_changes WHERE item_id = ? ORDER BY id",
              bank.row_of(item));
  while (query.next()) {
    KeyChange& change = changes.emplace_back(KeyChange{.item = item});
    query.read(change.row, change.old_key, change.new_key, change.changed_at, change.undone_at);
  }
  return changes;
}

void append_key_change(Database& database, const Bank& bank, const KeyChange& change) {
  execute(database, "INSERT INTO key_changes (item_id, old_key, new_key, changed_at) VALUES (?, ?, ?, ?)",
          bank.row_of(change.item), change.old_key, change.new_key, change.changed_at);
}

void mark_key_change_undone(Database& database, RowId change, Time now) {
  execute(database, "UPDATE key_changes SET undone_at = ? WHERE id = ?", now, change);
}

std::set<Dismissal> load_dismissals(Database& database, const Bank& bank) {
  std::set<Dismissal> dismissals;
  Query query(database,
              "SELECT item_id, flag FROM dismissed_flags JOIN items ON items.id = item_id "
              "WHERE exam_id = ? AND items.key = dismissed_flags.key",
              bank.exam());
  while (query.next()) {
    dismissals.insert({.item = bank.index_of(query.get<RowId>(0)), .flag = query.get<std::string>(1)});
  }
  return dismissals;
}

bool save_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal, Time now) {
  return execute(database,
                 "INSERT INTO dismissed_flags (item_id, flag, key, dismissed_at) VALUES (?, ?, ?, ?) "
                 "ON CONFLICT DO NOTHING",
                 bank.row_of(dismissal.item), dismissal.flag, bank[dismissal.item].key, now) > 0;
}

bool delete_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal) {
  return execute(database, "DELETE FROM dismissed_flags WHERE item_id = ? AND flag = ? AND key = ?",
                 bank.row_of(dismissal.item), dismissal.flag, bank[dismissal.item].key) > 0;
}

std::vector<ItemReport> load_item_reports(Database& database, const Bank& bank) {
  std::vector<ItemReport> reports;
  Query query(database,
              "SELECT item_id, learners.name, comment, reported_at FROM item_reports "
              "JOIN items ON items.id = item_id JOIN learners ON learners.id = learner_id "
              "WHERE items.exam_id = ? AND items.key = item_reports.key ORDER BY reported_at DESC, learner_id DESC",
              bank.exam());
  while (query.next()) {
    RowId row = 0;
    ItemReport& report = reports.emplace_back();
    query.read(row, report.learner, report.comment, report.reported_at);
    report.item = bank.index_of(row);
  }
  return reports;
}

bool save_item_report(Database& database, const Bank& bank, ItemIndex item, RowId learner, std::string_view comment,
                      Time now) {
  return execute(database,
                 "INSERT INTO item_reports (item_id, learner_id, key, comment, reported_at) "
                 "VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (item_id, learner_id) "
                 "DO UPDATE SET (key, comment, reported_at) = (?3, ?4, ?5) WHERE key <> ?3 OR comment <> ?4",
                 bank.row_of(item), learner, bank[item].key, comment, now) > 0;
}

}  // namespace ogive::data
