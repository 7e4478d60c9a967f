#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/store/database.hpp"

// What refers to what is read from the schema, so that a new table cannot be forgotten.

namespace ogive::data {

struct ForeignKey {
  std::string table;
  std::string columns;  // Separated by commas.
  std::string parent_columns;
};

/// For each row that goes, SQLite would search every table that refers to it, and the log has no index by item.
class UncheckedForeignKeys {
 public:
  explicit UncheckedForeignKeys(Database& database);
  UncheckedForeignKeys(const UncheckedForeignKeys&) = delete;
  UncheckedForeignKeys& operator=(const UncheckedForeignKeys&) = delete;
  ~UncheckedForeignKeys();

 private:
  Database& database_;
};

/// Those of other tables.
[[nodiscard]] std::vector<ForeignKey> foreign_keys_to(Database& database, const std::string& parent);

/// Deletes the row with this id and all that refers to it, directly or through others. Gives the rows deleted by table.
std::map<std::string, std::int64_t> delete_with_dependents(Database& database, const std::string& table,
                                                           std::int64_t row);

/// The same for many rows, reading each table once. No other query may be running.
std::map<std::string, std::int64_t> delete_all_with_dependents(Database& database, const std::string& table,
                                                               std::span<const std::int64_t> rows);

}  // namespace ogive::data
