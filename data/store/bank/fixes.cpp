#include "ogive/data/store/bank/fixes.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/item_rows.hpp"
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
  execute(
      database,
      "INSERT INTO key_changes (item_id, old_key, new_key, changed_at, change_id) VALUES (?, ?, ?, ?, nullif(?, 0))",
      bank.row_of(change.item), change.old_key, change.new_key, change.changed_at, open_change(database));
}

void mark_key_change_undone(Database& database, RowId change, Time now) {
  execute(database, "UPDATE key_changes SET undone_at = ? WHERE id = ?", now, change);
}

std::set<Dismissal> load_dismissals(Database& database, const Bank& bank) {
  std::set<Dismissal> dismissals;
  Query query(database,
              "SELECT item_id, flag FROM dismissed_flags JOIN items ON items.id = item_id "
              "WHERE item_id IN (SELECT value FROM json_each(?)) AND items.key = dismissed_flags.key",
              rows_json(bank));
  while (query.next()) {
    dismissals.insert({.item = bank.index_of(query.get<RowId>(0)), .flag = query.get<std::string>(1)});
  }
  return dismissals;
}

bool save_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal, Time now) {
  keep_dismissals(database, bank.row_of(dismissal.item), dismissal.flag);
  return execute(database,
                 "INSERT INTO dismissed_flags (item_id, flag, key, dismissed_at) VALUES (?, ?, ?, ?) "
                 "ON CONFLICT DO NOTHING",
                 bank.row_of(dismissal.item), dismissal.flag, bank[dismissal.item].key, now) > 0;
}

bool delete_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal) {
  keep_dismissals(database, bank.row_of(dismissal.item), dismissal.flag);
  return execute(database, "DELETE FROM dismissed_flags WHERE item_id = ? AND flag = ? AND key = ?",
                 bank.row_of(dismissal.item), dismissal.flag, bank[dismissal.item].key) > 0;
}

std::vector<ItemReport> load_item_reports(Database& database, const Bank& bank) {
  std::vector<ItemReport> reports;
  Query query(database,
              "SELECT item_id, learners.name, comment, reported_at FROM item_reports "
              "JOIN items ON items.id = item_id JOIN learners ON learners.id = learner_id "
              "WHERE item_id IN (SELECT value FROM json_each(?)) AND items.key = item_reports.key "
              "ORDER BY reported_at DESC, learner_id DESC",
              rows_json(bank));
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
  constexpr std::size_t kMostBytes = 20'000;
  std::string said;
  {
    Query earlier(database, "SELECT key, comment FROM item_reports WHERE item_id = ? AND learner_id = ?",
                  bank.row_of(item), learner);
    if (earlier.next()) {
      const auto key = earlier.get<std::string>(0);
      said = earlier.get<std::string>(1);
      if (key != bank[item].key.letters()) {
        said += said.empty() ? "" : fmt::format("\n(That was when the key was {}.)", key);
      } else if (comment.empty() ||
                 fmt::format("\n{}\n", said).find(fmt::format("\n{}\n", comment)) != std::string::npos) {
        return false;
      }
    }
  }
  said.append(said.empty() || comment.empty() ? "" : "\n").append(comment);
  if (said.size() > kMostBytes) {
    throw Error::invalid(fmt::format("one learner's comments on a question may come to at most {} bytes", kMostBytes));
  }
  execute(database, "REPLACE INTO item_reports (item_id, learner_id, key, comment, reported_at) VALUES (?, ?, ?, ?, ?)",
          bank.row_of(item), learner, bank[item].key, said, now);
  return true;
}

}  // namespace ogive::data
