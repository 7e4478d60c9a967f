#include "ogive/data/store/query.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <sqlite3.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/interruption.hpp"

namespace ogive::data {
namespace {

bool may_write(std::string_view sql) {
  constexpr std::array<std::string_view, 5> kHarmless{"SELECT", "PRAGMA", "SAVEPOINT", "RELEASE", "COMMIT"};
  return sql != "BEGIN" && std::ranges::none_of(kHarmless, [sql](auto word) { return sql.starts_with(word); });
}

}  // namespace

void rethrow_in_plain_words(const Database& database, const SQLite::Exception& exception) {
  const std::string& path = database.path();
  switch (exception.getErrorCode() & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw Error::unavailable(fmt::format("{} is locked by another program; try again when it has finished", path));
    case SQLITE_FULL:
      throw Error::unavailable(fmt::format("cannot write to {}: the disk is full", path));
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM:
      throw Error::unavailable(fmt::format("cannot use {}: {}; check that its folder exists, is writable and has room",
                                           path, exception.what()));
    case SQLITE_CORRUPT:
      throw Error::unavailable(fmt::format("{} is damaged ({}); restore it from a backup", path, exception.what()));
    case SQLITE_NOTADB:
      throw Error::invalid(fmt::format("{} is not an ogive database; it was left untouched", path));
    default:
      throw exception;
  }
}

void FinalizeStatement::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Query::Query(Database& database, std::string_view sql) : database_(database) {
  Connection& connection = database.connection();
  if (connection.before_write != nullptr && may_write(sql)) {
    connection.before_write(database);
  }
  auto entry = connection.idle_statements.find(sql);
  if (entry == connection.idle_statements.end()) {
    entry = connection.idle_statements.try_emplace(std::string(sql)).first;
  }
  idle_ = &entry->second;
  if (!idle_->empty()) {
    statement_ = std::move(idle_->back());
    idle_->pop_back();
    return;
  }
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection.sqlite.getHandle(), entry->first.c_str(), -1, &prepared, nullptr));
  statement_.reset(prepared);
}

Query::~Query() {
  sqlite3_reset(statement_.get());
  idle_->push_back(std::move(statement_));
}

bool Query::next() {
  Interruption::throw_if_wanted();
  const int status = ended_ ? SQLITE_DONE : sqlite3_step(statement_.get());
  ended_ = status != SQLITE_ROW;
  columns_ = ended_ ? 0 : sqlite3_data_count(statement_.get());
  if (ended_ && status != SQLITE_DONE) {
    check(status);
  }
  return !ended_;
}

int Query::run() {
  while (next()) {
  }
  sqlite3_reset(statement_.get());
  bound_ = 0;
  ended_ = false;
  return sqlite3_changes(database_.connection().sqlite.getHandle());
}

void Query::bind_null(int index) { check(sqlite3_bind_null(statement_.get(), index)); }

void Query::bind_integer(int index, std::int64_t value) { check(sqlite3_bind_int64(statement_.get(), index, value)); }

void Query::bind_real(int index, double value) { check(sqlite3_bind_double(statement_.get(), index, value)); }

void Query::bind_text(int index, std::string_view value) {
  const char* const text = value.empty() ? "" : value.data();  // A null pointer would be NULL.
  check(sqlite3_bind_text64(statement_.get(), index, text, value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

sqlite3_value* Query::column_value(int column) const {
  if (column < 0 || column >= columns_) {
    throw SQLite::Exception("the query is not at a row that has this column");
  }
  return sqlite3_column_value(statement_.get(), column);  // Safe to read, since one thread has the connection.
}

bool Query::is_null(sqlite3_value* column) { return sqlite3_value_type(column) == SQLITE_NULL; }

std::int64_t Query::integer_in(sqlite3_value* column) { return sqlite3_value_int64(column); }

double Query::real_in(sqlite3_value* column) { return sqlite3_value_double(column); }

std::string_view Query::text_in(sqlite3_value* column) {
  const auto* const bytes = static_cast<const char*>(sqlite3_value_blob(column));
  return bytes == nullptr ? "" : std::string_view(bytes, static_cast<std::size_t>(sqlite3_value_bytes(column)));
}

void Query::check(int status) const {
  if (status != SQLITE_OK) {
    rethrow_in_plain_words(database_, SQLite::Exception(database_.connection().sqlite.getHandle(), status));
  }
}

std::string json_of_reals(const std::vector<double>& values) { return fmt::format("[{}]", fmt::join(values, ",")); }

std::vector<double> reals_in_json(std::string_view json) {
  std::vector<double> values;
  const char* const end = json.data() + json.size();
  for (const char* next = json.data(); end - next > 2;) {  // At the bracket or comma before a number.
    next = std::from_chars(next + 1, end, values.emplace_back()).ptr;
  }
  return values;
}

}  // namespace ogive::data
