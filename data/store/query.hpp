#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/remembered.hpp"
#include "ogive/data/text/strings.hpp"

// How the store's own files talk to SQLite. Nothing outside data/store includes this.

namespace ogive::data {

class Draft;

struct Connection {
  SQLite::Database sqlite;
  StringMap<std::vector<std::unique_ptr<SQLite::Statement>>> idle_statements;  // Prepared once, by their SQL.
  int transaction_depth = 0;
  Draft* draft = nullptr;  // See slices/draft.hpp, also for the next.
  void (*before_write)(Database&) = nullptr;
  int lock_wait_ms = 0;
  std::map<std::pair<std::type_index, std::int64_t>, Remembered> remembered{};
  std::int64_t open_change = 0;  // See changes/change.hpp.
};

/// Rethrows a locked, full, damaged or unwritable database as an Error that says so.
[[noreturn]] void rethrow_in_plain_words(const Database& database, const SQLite::Exception& exception);

[[nodiscard]] std::string json_of_reals(const std::vector<double>& values);
[[nodiscard]] std::vector<double> reals_in_json(std::string_view json);

/// One run of a prepared statement. Values are integers, enumerations, reals, text, Choice, vectors of reals as
/// JSON, or std::optional of those for NULL.
class Query {
 public:
  template <typename... Values>
  Query(Database& database, std::string_view sql, const Values&... values) : Query(database, sql) {
    bind(values...);
  }
  Query(Database& database, std::string_view sql);
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query();

  /// Binds the next parameters.
  template <typename... Values>
  void bind(const Values&... values) {
    (bind_one(++bound_, values), ...);
  }

  /// Moves to the next row, if there is one.
  bool next();
  /// Runs to the end, returns the number of rows changed, and is ready for new parameters.
  int run();

  template <typename Value>
  [[nodiscard]] Value get(int column) const {
    Value value{};
    read_one(statement_->getColumn(column), value);
    return value;
  }

  /// Reads the row's columns in order.
  template <typename... Values>
  void read(Values&... values) const {
    int column = 0;
    (read_one(statement_->getColumn(column++), values), ...);
  }

 private:
  template <typename Value>
  void bind_one(int index, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      value ? bind_one(index, *value) : statement_->bind(index);
    } else if constexpr (std::is_same_v<Value, Choice>) {
      statement_->bind(index, value.letters());
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
      statement_->bind(index, json_of_reals(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      statement_->bind(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      statement_->bind(index, static_cast<double>(value));
    } else {
      statement_->bind(index, std::string(value));
    }
  }

  template <typename Value>
  static void read_one(const SQLite::Column& column, Value& value) {
    if constexpr (requires { value.has_value(); }) {
      column.isNull() ? value.reset() : read_one(column, value.emplace());
    } else if constexpr (std::is_same_v<Value, Choice>) {
      value = Choice::parse(column.getText()).value_or(Choice());
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
      value = reals_in_json(column.getText());
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(column.getInt64());
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = static_cast<Value>(column.getDouble());
    } else {
      value = column.getString();
    }
  }

  Database& database_;
  std::vector<std::unique_ptr<SQLite::Statement>>* idle_;
  std::unique_ptr<SQLite::Statement> statement_;
  int bound_ = 0;
};

/// Runs one statement and returns the number of rows changed.
template <typename... Values>
int execute(Database& database, std::string_view sql, const Values&... values) {
  return Query(database, sql, values...).run();
}

/// Runs an INSERT and returns the new row's id.
template <typename... Values>
std::int64_t insert(Database& database, std::string_view sql, const Values&... values) {
  execute(database, sql, values...);
  return database.connection().sqlite.getLastInsertRowid();
}

/// The first column of the first row; empty if there is none or it is NULL.
template <typename Value, typename... Values>
[[nodiscard]] std::optional<Value> select_value(Database& database, std::string_view sql, const Values&... values) {
  Query query(database, sql, values...);
  return query.next() ? query.get<std::optional<Value>>(0) : std::nullopt;
}

/// The first column of every row.
template <typename... Values>
[[nodiscard]] std::vector<std::int64_t> select_rows(Database& database, std::string_view sql, const Values&... values) {
  std::vector<std::int64_t> rows;
  for (Query query(database, sql, values...); query.next();) {
    rows.push_back(query.get<std::int64_t>(0));
  }
  return rows;
}

}  // namespace ogive::data
