#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "ogive/data/store/slices/log_folder.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/tools/server/http/service.hpp"
#include "ogive/tools/server/options.hpp"

namespace ogive::tools {

/// `run` may throw; `reply` then gets the problem.
struct Task {
  std::function<HttpResponse(engine::Workspace&)> run;
  Reply reply;
};

struct WorkerOptions {
  std::size_t threads = 1;
  bool background = false;  // Yields the processor to exams.
  /// Runs waiting tasks in one transaction, each undone alone if it throws, and replies only after the commit. One
  /// flush to the disk then serves them all.
  bool group_commits = false;
};

/// Threads that run tasks in the order given, each on a database connection of its own. The queue needs no bound,
/// since a connection has one request under way at most. The destructor waits for what was submitted.
class Workers {
 public:
  Workers(const ServerOptions& server, const WorkerOptions& options);

  void submit(Task task);

 private:
  void work(const std::stop_token& stop, engine::Workspace& workspace);
  /// False once there is nothing left to do.
  [[nodiscard]] bool wait_for_task(const std::stop_token& stop);
  [[nodiscard]] std::optional<Task> take();
  void run_group(engine::Workspace& workspace);

  WorkerOptions options_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> queue_;
  std::list<engine::Workspace> workspaces_;
  std::list<data::LogFolder> log_folders_;  // For those that group commits.
  std::vector<std::jthread> threads_;
};

}  // namespace ogive::tools
