#include "ogive/data/store/query.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <sqlite3.h>

#include "ogive/data/error.hpp"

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
  try {
    statement_ = std::make_unique<SQLite::Statement>(connection.sqlite, entry->first);
  } catch (const SQLite::Exception& exception) {
    rethrow_in_plain_words(database, exception);
  }
}

Query::~Query() {
  statement_->tryReset();
  idle_->push_back(std::move(statement_));
}

bool Query::next() {
  try {
    return statement_->executeStep();
  } catch (const SQLite::Exception& exception) {
    rethrow_in_plain_words(database_, exception);
  }
}

int Query::run() {
  while (next()) {
  }
  statement_->tryReset();
  bound_ = 0;
  return statement_->getChanges();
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
