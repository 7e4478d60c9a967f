#include "ogive/data/store/write_ahead_log.hpp"

#include <filesystem>
#include <utility>

#include <sqlite3.h>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

constexpr int kSmallLogPages = 1000;
constexpr std::uintmax_t kSmallLogBytes = std::uintmax_t{4096} * kSmallLogPages;

}  // namespace

std::uintmax_t log_size(Database& database) {
  // SQLite has resolved any link in this name. It is empty for a database in memory.
  const std::string file = sqlite3_db_filename(database.connection().sqlite.getHandle(), "main");
  std::error_code absent;
  const std::uintmax_t size = file.empty() ? 0 : std::filesystem::file_size(file + "-wal", absent);
  return absent ? 0 : size;
}

void shrink_log(Database& database) {
  if (log_size(database) <= kSmallLogBytes) {
    return;
  }
  Connection& connection = database.connection();
  sqlite3* const handle = connection.sqlite.getHandle();
  const int lock_wait_ms = std::exchange(connection.lock_wait_ms, 0);
  // The first pass does the copying and lets others write meanwhile, which the second does not.
  int frames = 0;
  int copied = 0;
  if (sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_PASSIVE, &frames, &copied) == SQLITE_OK &&
      copied == frames) {
    sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  }
  connection.lock_wait_ms = lock_wait_ms;
}

void shrink_log_after_large_write(Database& database) {
  int pages = 0;
  int unused = 0;
  sqlite3_db_status(database.connection().sqlite.getHandle(), SQLITE_DBSTATUS_CACHE_WRITE, &pages, &unused, 1);
  if (pages > kSmallLogPages) {
    shrink_log(database);
  }
}

std::int64_t others_commit_mark(Database& database) {
  return select_value<std::int64_t>(database, "PRAGMA data_version").value_or(0);
}

}  // namespace ogive::data
