#include "ogive/data/store/foreign_keys.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "ogive/data/store/query.hpp"
#include "ogive/data/store/remembered.hpp"

namespace ogive::data {
namespace {

/// `condition` picks rows of `table`, and has `row` as its one parameter.
template <typename Rows>
void delete_from_the_leaves(Database& database, const std::string& root, const std::string& table,
                            const std::string& condition, const Rows& row,
                            std::map<std::string, std::int64_t>& deleted) {
  for (const ForeignKey& key : foreign_keys_to(database, table)) {
    if (key.table != root) {  // An exam refers back to its active calibration.
      delete_from_the_leaves(
          database, root, key.table,
          fmt::format("({}) IN (SELECT {} FROM \"{}\" WHERE {})", key.columns, key.parent_columns, table, condition),
          row, deleted);
    }
  }
  deleted[table] += execute(database, fmt::format("DELETE FROM \"{}\" WHERE {}", table, condition), row);
}

}  // namespace

UncheckedForeignKeys::UncheckedForeignKeys(Database& database) : database_(database) {
  sqlite3_db_config(database.connection().sqlite.getHandle(), SQLITE_DBCONFIG_ENABLE_FKEY, 0, nullptr);
}

UncheckedForeignKeys::~UncheckedForeignKeys() {
  sqlite3_db_config(database_.connection().sqlite.getHandle(), SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
}

std::vector<ForeignKey> foreign_keys_to(Database& database, const std::string& parent) {
  // Reading the schema takes milliseconds, and a merge asks while it holds the write lock.
  const Stamp schema{select_value<std::int64_t>(database, "PRAGMA schema_version").value_or(0), 0};
  const auto by_parent = remembered(database, 0, schema, [&] {
    std::map<std::string, std::vector<ForeignKey>> keys;
    Query query(database,
                "SELECT link.\"table\", child.name, group_concat(link.\"from\"), group_concat(coalesce(link.\"to\", "
                "  (SELECT name FROM pragma_table_info(link.\"table\") WHERE pk = link.seq + 1))) "
                "FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS link "
                "WHERE child.type = 'table' AND link.\"table\" <> child.name GROUP BY child.name, link.id");
    while (query.next()) {
      auto table = query.get<std::string>(0);
      ForeignKey& key = keys[table].emplace_back();
      query.read(table, key.table, key.columns, key.parent_columns);
    }
    return keys;
  });
  const auto found = by_parent->find(parent);
  return found == by_parent->end() ? std::vector<ForeignKey>() : found->second;
}

std::map<std::string, std::int64_t> delete_with_dependents(Database& database, const std::string& table,
                                                           std::int64_t row) {
  std::map<std::string, std::int64_t> deleted;
  delete_from_the_leaves(database, table, table, "id = ?", row, deleted);
  return deleted;
}

std::map<std::string, std::int64_t> delete_all_with_dependents(Database& database, const std::string& table,
                                                               std::span<const std::int64_t> rows) {
  std::map<std::string, std::int64_t> deleted;
  if (!rows.empty()) {
    const UncheckedForeignKeys unchecked(database);
    delete_from_the_leaves(database, table, table, "id IN (SELECT value FROM json_each(?))",
                           fmt::format("[{}]", fmt::join(rows, ",")), deleted);
  }
  return deleted;
}

}  // namespace ogive::data
