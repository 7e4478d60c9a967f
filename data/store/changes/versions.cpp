#include "ogive/data/store/changes/versions.hpp"

#include <algorithm>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/item_fields.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void record_new_item(Database& database, RowId item) {
  if (const RowId change = open_change(database); change != 0) {
    execute(database,
            "INSERT INTO item_versions (item_id, version, meaning, change_id, made_at, earlier) "
            "VALUES (?1, 1, 1, ?2, (SELECT made_at FROM changes WHERE id = ?2), '{}')",
            item, change);
  }
}

void record_version(Database& database, const Bank& bank, ItemIndex item, const Item& revised) {
  const FieldNames fields = differing_fields(bank[item], revised);
  if (execute(database,
              "INSERT INTO item_versions (item_id, version, meaning, change_id, made_at, earlier) "
              "SELECT id, version + 1, meaning, nullif(?2, 0), coalesce((SELECT made_at FROM changes WHERE id = ?2), "
              "?3), ?4 FROM items WHERE id = ?1 AND (?5 OR meaning <> coalesce((SELECT meaning FROM item_versions "
              "WHERE item_id = ?1 AND version = items.version), 1))",
              bank.row_of(item), open_change(database), current_time(), write_fields(fields, bank[item]),
              !fields.empty()) > 0) {
    execute(database, "UPDATE items SET version = version + 1 WHERE id = ?", bank.row_of(item));
  }
}

int present_version(Database& database, RowId item) {
  return select_value<int>(database, "SELECT version FROM items WHERE id = ?", item).value_or(1);
}

std::vector<ItemVersion> load_versions(Database& database, const Bank& bank, ItemIndex item) {
  std::vector<ItemVersion> versions{{.item = bank[item]}};
  Query query(database,
              "SELECT version, meaning, made_at, change_id, earlier FROM item_versions WHERE item_id = ? "
              "ORDER BY version DESC",
              bank.row_of(item));
  while (query.next()) {
    ItemVersion& version = versions.back();
    std::optional<RowId> change;
    std::string earlier;
    query.read(version.number, version.meaning, version.made_at, change, earlier);
    if (change) {
      version.change = require_change(database, bank.exam(), *change);
    }
    if (version.number > 1) {
      ItemVersion before{.item = version.item};
      read_fields(earlier, before.item);
      versions.push_back(std::move(before));
    }
  }
  std::ranges::reverse(versions);
  return versions;
}

Item load_version(Database& database, const Bank& bank, ItemIndex item, int version) {
  Item earlier = bank[item];
  Query query(database, "SELECT earlier FROM item_versions WHERE item_id = ? AND version > ? ORDER BY version DESC",
              bank.row_of(item), version);
  while (query.next()) {
    read_fields(query.get<std::string>(0), earlier);
  }
  return earlier;
}

std::map<int, std::int64_t> count_responses_by_version(Database& database, const Bank& bank, ItemIndex item) {
  std::map<int, std::int64_t> counts;
  Query query(
      database,
      "SELECT version, count(*) FROM shown_responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?) "
      "AND item_id = ? GROUP BY version",
      bank.exam(), bank.row_of(item));
  while (query.next()) {
    counts[query.get<int>(0)] = query.get<std::int64_t>(1);
  }
  return counts;
}

std::vector<RowId> items_added_by(Database& database, RowId change) {
  return select_rows(database, "SELECT item_id FROM item_versions WHERE change_id = ? AND version = 1 ORDER BY item_id",
                     change);
}

std::vector<RowId> items_altered_by(Database& database, RowId change) {
  return select_rows(database,
                     "SELECT item_id FROM item_versions INDEXED BY item_versions_by_change "
                     "WHERE change_id = ? GROUP BY item_id HAVING min(version) > 1 ORDER BY item_id",
                     change);
}

}  // namespace ogive::data
