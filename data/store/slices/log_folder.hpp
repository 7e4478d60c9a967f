#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "ogive/data/store/database.hpp"

// To fold the write-ahead log is to copy it into the database file, which SQLite calls a checkpoint. The log starts
// again from its beginning only if all of it has been folded when a write begins.

namespace ogive::data {

/// Folds what no reader still needs, while others write. True if that was all that there was when it began.
bool fold_log_aside(Database& database);

/// The same, and then holds the write lock for the little that came meanwhile. It gives up rather than wait or throw.
void fold_log(Database& database);

/// SQLite folds the log as part of a commit, so that every reply would wait for it. While this lives, a thread of its
/// own does that for the writer's connection, which is left only the last few pages.
class LogFolder {
 public:
  explicit LogFolder(Database& writer);
  LogFolder(const LogFolder&) = delete;
  LogFolder& operator=(const LogFolder&) = delete;
  ~LogFolder();

 private:
  void after_commit(int pages);
  void work(const std::stop_token& stop);

  Database& writer_;
  Database own_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool wanted_ = false;
  std::atomic<bool> nearly_folded_ = false;
  std::jthread thread_;
};

}  // namespace ogive::data
