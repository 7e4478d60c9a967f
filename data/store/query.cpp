#include "ogive/data/store/query.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "ogive/data/error.hpp"

namespace ogive::data {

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

}  // namespace ogive::data
