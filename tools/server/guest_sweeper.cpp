#include "ogive/tools/server/guest_sweeper.hpp"

#include <condition_variable>
#include <mutex>

#include <fmt/core.h>

#include "ogive/engine/access/guests.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {

void keep_guests_swept(const std::stop_token& stop, const ServerOptions& options) {
  constexpr int kRestPerWork = 9;  // One guest at a time, so that answers seldom wait and never for long.
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  const auto rest = [&](std::chrono::steady_clock::duration pause) {
    return !never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
  };
  do {
    try {
      engine::Workspace workspace(options.database_path, {.lock_wait = options.lock_wait});
      auto start = std::chrono::steady_clock::now();
      while (engine::remove_expired_guest(workspace) &&
             rest(kRestPerWork * (std::chrono::steady_clock::now() - start))) {
        start = std::chrono::steady_clock::now();
      }
    } catch (const std::exception& error) {
      log_line(fmt::format("expired guests were not removed: {}", error.what()));
    }
  } while (rest(std::chrono::minutes(1)));
}

}  // namespace ogive::tools
