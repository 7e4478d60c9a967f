#include "ogive/tools/server/log_keeper.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/store/write_ahead_log.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {

void keep_log_small(const std::stop_token& stop, const std::string& database_path) try {
  data::Database database(database_path);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  std::int64_t mark = data::others_commit_mark(database);
  while (!stopped.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) {
    // A log that is in use is left at its size, since a commit that must lengthen the file is slower.
    if (const std::int64_t before = std::exchange(mark, data::others_commit_mark(database)); before == mark) {
      data::shrink_log(database);
    }
  }
} catch (const std::exception& error) {
  log_line(fmt::format("the write-ahead log is no longer kept small: {}", error.what()));
}

}  // namespace ogive::tools
