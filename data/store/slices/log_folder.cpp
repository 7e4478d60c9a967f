#include "ogive/data/store/slices/log_folder.hpp"

#include <utility>

#include <sqlite3.h>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

constexpr int kPagesToFold = 4000;  // Answers rewrite the same few pages, so rare folds write far less.

/// Each pass copies what was written during the one before, and so is shorter.
bool fold_most_of_log(Database& database) {
  constexpr int kPasses = 3;
  int passes = 0;
  while (passes < kPasses && fold_log_aside(database)) {
    ++passes;
  }
  return passes == kPasses;
}

}  // namespace

bool fold_log_aside(Database& database) {
  int pages = 0;
  int folded = 0;
  return sqlite3_wal_checkpoint_v2(database.connection().sqlite.getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE, &pages,
                                   &folded) == SQLITE_OK &&
         folded == pages;
}

void fold_log(Database& database) {
  if (fold_most_of_log(database)) {
    Connection& connection = database.connection();
    const int lock_wait_ms = std::exchange(connection.lock_wait_ms, 1);
    sqlite3_wal_checkpoint_v2(connection.sqlite.getHandle(), "main", SQLITE_CHECKPOINT_FULL, nullptr, nullptr);
    connection.lock_wait_ms = lock_wait_ms;
  }
}

LogFolder::LogFolder(Database& writer)
    : writer_(writer), own_(writer.path()), thread_([this](const std::stop_token& stop) { work(stop); }) {
  const auto hook = [](void* self, sqlite3* /*handle*/, const char* /*schema*/, int pages) {
    static_cast<LogFolder*>(self)->after_commit(pages);
    return SQLITE_OK;
  };
  sqlite3_wal_hook(writer.connection().sqlite.getHandle(), hook, this);
}

LogFolder::~LogFolder() { sqlite3_wal_autocheckpoint(writer_.connection().sqlite.getHandle(), kPagesToFold); }

void LogFolder::after_commit(int pages) {
  const bool nearly_folded = nearly_folded_.exchange(false);
  if (pages < kPagesToFold) {
    return;
  }
  if (nearly_folded) {
    fold_log_aside(writer_);
  } else if (const std::lock_guard lock(mutex_); !std::exchange(wanted_, true)) {
    changed_.notify_one();
  }
}

void LogFolder::work(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause{
      50};  // A long read keeps the log from being folded for as long as it lasts.
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return wanted_; })) {
    lock.unlock();
    nearly_folded_ = fold_most_of_log(own_);
    lock.lock();
    changed_.wait_for(lock, stop, kPause, [] { return false; });
    wanted_ = false;
  }
}

}  // namespace ogive::data
