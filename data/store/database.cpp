#include "ogive/data/store/database.hpp"

#include <filesystem>
#include <thread>

#include <fmt/core.h>
#include <sqlite3.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/schema.hpp"
#include "ogive/data/store/write_ahead_log.hpp"

namespace ogive::data {
namespace {

/// SQLite does not wait for the lock that this switch needs, and two processes may create one file at once.
void switch_to_wal(SQLite::Database& sqlite, std::chrono::milliseconds lock_wait) {
  constexpr std::chrono::milliseconds kPause{5};
  for (; lock_wait > kPause && sqlite.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY; lock_wait -= kPause) {
    std::this_thread::sleep_for(kPause);
  }
}

/// SQLite's own wait backs off to 100 ms between tries, and would rarely meet the short rests of a busy server or of
/// work in slices.
int try_again_soon(void* lock_wait_ms, int tries) {
  constexpr int kQuickMs = 50;
  constexpr int kQuickTriesPerMs = 8;
  const bool is_quick = tries < kQuickMs * kQuickTriesPerMs;
  const int waited_ms = is_quick ? tries / kQuickTriesPerMs : kQuickMs + tries - kQuickMs * kQuickTriesPerMs;
  if (waited_ms >= *static_cast<const int*>(lock_wait_ms)) {
    return 0;
  }
  std::this_thread::sleep_for(std::chrono::microseconds(is_quick ? 1000 / kQuickTriesPerMs : 1000));
  return 1;
}

void set_checkpoint_on_close(SQLite::Database& sqlite, bool checkpoint) {
  sqlite3_db_config(sqlite.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, checkpoint ? 0 : 1, nullptr);
}

bool in_transaction(Database& database) {
  return sqlite3_get_autocommit(database.connection().sqlite.getHandle()) == 0;
}

}  // namespace

Database::Database(const std::string& path, const DatabaseOptions& options) : path_(path) {
  const auto nothing_there =
      Error::not_found(fmt::format("there is no database at {}", path)).with(Remedy::start_database);
  if (path.empty()) {
    throw Error::invalid("the database's file name is empty");
  }
  std::error_code unreadable;
  if (!options.create && !std::filesystem::exists(path, unreadable) && !unreadable) {
    throw Error(nothing_there);
  }
  // By default SQLite counts its memory under one lock, which the server's threads would fight over.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  try {
    const bool had_wal = std::filesystem::exists(path + "-wal", unreadable);
    const int flags = SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | (options.create ? SQLite::OPEN_CREATE : 0);
    connection_ =
        std::make_unique<Connection>(Connection{.sqlite = SQLite::Database(path == kScratchPath ? "" : path, flags)});
    SQLite::Database& sqlite = connection_->sqlite;
    connection_->lock_wait_ms = static_cast<int>(options.lock_wait.count());
    sqlite3_busy_handler(sqlite.getHandle(), try_again_soon, &connection_->lock_wait_ms);

    // Closing would otherwise fold a stranger's write-ahead log into the file that we are about to refuse.
    set_checkpoint_on_close(sqlite, !had_wal);
    const int version = checked_format_version(*this);
    if (version == 0 && !options.create) {
      throw Error(nothing_there);
    }
    set_checkpoint_on_close(sqlite, true);

    sqlite.exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864");
    sqlite.exec("PRAGMA secure_delete = ON");  // Not every build of SQLite zeroes what it deletes.
    // Answers rewrite the same few pages, so rarer checkpoints (at 32 MiB) write far less.
    sqlite.exec("PRAGMA wal_autocheckpoint = 8000");
    switch_to_wal(sqlite, options.lock_wait);
    if (version < kFormatVersion) {
      migrate(*this);
    }
  } catch (const SQLite::Exception& exception) {
    rethrow_in_plain_words(*this, exception);
  }
}

Database::~Database() = default;

Transaction::Transaction(Database& database, Access access) : database_(database) {
  if (access == write && database.connection().before_write != nullptr) {
    database.connection().before_write(database);
  }
  nested_ = database.connection().transaction_depth > 0;
  if (nested_ && !in_transaction(database)) {
    // A full disk rolls the outer transaction back by itself; a savepoint would now commit on its own.
    throw Error::unavailable(fmt::format("an earlier write to {} failed; try again", database.path()));
  }
  execute(database, nested_ ? "SAVEPOINT part" : access == write ? "BEGIN IMMEDIATE" : "BEGIN");
  ++database.connection().transaction_depth;
}

Transaction::~Transaction() {
  if (open_) {
    --database_.connection().transaction_depth;
    database_.connection().sqlite.tryExec(nested_ ? "ROLLBACK TO part; RELEASE part" : "ROLLBACK");
  }
}

void Transaction::commit() {
  if (!in_transaction(database_)) {
    throw Error::unavailable(fmt::format("a write to {} failed and nothing was stored; try again", database_.path()));
  }
  execute(database_, nested_ ? "RELEASE part" : "COMMIT");
  --database_.connection().transaction_depth;
  open_ = false;
  if (!nested_) {
    shrink_log_after_large_write(database_);
  }
}

}  // namespace ogive::data
