#include "ogive/data/store/slices/long_work.hpp"

#include <cerrno>
#include <chrono>
#include <string>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/slices/sweep.hpp"

namespace ogive::data {
namespace {

void await_turn(const Database& database, int file, std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK || std::chrono::steady_clock::now() > deadline) {
      throw Error::unavailable(
          fmt::format("{} is busy with a long import; try again when that has finished", database.path()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace

// The system frees the lock when its holder dies. It is on the write-ahead log, which lasts as long as any connection
// and on which SQLite has no lock of its own that closing it here would drop.
LongWork::LongWork(Database& database) {
  constexpr int kTimesLockWait = 30;
  Connection& connection = database.connection();
  const std::string path = sqlite3_db_filename(connection.sqlite.getHandle(), "main");
  if (path.empty() || connection.transaction_depth > 0) {
    return;
  }
  execute(database, "SELECT 1 FROM drafts");  // A read, so that the log exists.
  file_ = open((path + "-wal").c_str(), O_RDONLY | O_CLOEXEC);
  if (file_ < 0) {
    throw Error::unavailable(fmt::format("cannot open the write-ahead log of {}", database.path()));
  }
  try {
    await_turn(database, file_, kTimesLockWait * std::chrono::milliseconds(connection.lock_wait_ms));
    sweep_draft(database);
  } catch (...) {
    close(file_);
    throw;
  }
}

LongWork::~LongWork() {
  if (file_ >= 0) {
    close(file_);
  }
}

}  // namespace ogive::data
