#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/remembered.hpp"
#include "ogive/data/text/strings.hpp"

// How the store's own files talk to SQLite. Nothing outside data/store includes this.

struct sqlite3_value;

namespace ogive::data {

class Draft;

struct FinalizeStatement {
  void operator()(sqlite3_stmt* statement) const;
};
using PreparedStatement = std::unique_ptr<sqlite3_stmt, FinalizeStatement>;

/// Statements are long and looked up all the time, so only a part of each is hashed.
struct SqlHash : StringHash {
  std::size_t operator()(std::string_view sql) const {
    return StringHash::operator()(sql.substr(sql.size() / 2, 32)) ^ sql.size();
  }
};

struct Connection {
  SQLite::Database sqlite;
  /// Prepared once, by their SQL.
  std::unordered_map<std::string, std::vector<PreparedStatement>, SqlHash, std::equal_to<>> idle_statements;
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
    read_one(column_value(column), value);
    return value;
  }

  /// Reads the row's columns in order.
  template <typename... Values>
  void read(Values&... values) const {
    int column = 0;
    (read_one(column_value(column++), values), ...);
  }

 private:
  template <typename Value>
  void bind_one(int index, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      value ? bind_one(index, *value) : bind_null(index);
    } else if constexpr (std::is_same_v<Value, Choice>) {
      bind_text(index, value.letters());
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
      bind_text(index, json_of_reals(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      bind_integer(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      bind_real(index, static_cast<double>(value));
    } else {
      bind_text(index, value);
    }
  }

  template <typename Value>
  static void read_one(sqlite3_value* column, Value& value) {
    if constexpr (requires { value.has_value(); }) {
      is_null(column) ? value.reset() : read_one(column, value.emplace());
    } else if constexpr (std::is_same_v<Value, Choice>) {
      value = Choice::parse(text_in(column)).value_or(Choice());
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
      value = reals_in_json(text_in(column));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(integer_in(column));
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = static_cast<Value>(real_in(column));
    } else {
      value = std::string(text_in(column));
    }
  }

  // SQLite::Statement would copy each text twice, and count a reference for each column that is read.
  void bind_null(int index);
  void bind_integer(int index, std::int64_t value);
  void bind_real(int index, double value);
  void bind_text(int index, std::string_view value);
  [[nodiscard]] sqlite3_value* column_value(int column) const;
  [[nodiscard]] static bool is_null(sqlite3_value* column);
  [[nodiscard]] static std::int64_t integer_in(sqlite3_value* column);
  [[nodiscard]] static double real_in(sqlite3_value* column);
  [[nodiscard]] static std::string_view text_in(sqlite3_value* column);
  void check(int status) const;

  Database& database_;
  std::vector<PreparedStatement>* idle_;
  PreparedStatement statement_;
  int bound_ = 0;
  int columns_ = 0;     // Of the row that it is at.
  bool ended_ = false;  // A further step would run the statement again.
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
