#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/server/http/service.hpp"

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
/// since a connection has one request under way at most.
class Workers {
 public:
  Workers(const std::string& database_path, const engine::WorkspaceOptions& database, const WorkerOptions& options);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Finishes what was submitted.
  ~Workers();

  void submit(Task task);

 private:
  void work(engine::Workspace& workspace);
  /// False once there is nothing left to do.
  [[nodiscard]] bool wait_for_task();
  [[nodiscard]] std::optional<Task> take();
  void run_group(engine::Workspace& workspace);

  WorkerOptions options_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> queue_;
  bool stopping_ = false;
  std::list<engine::Workspace> workspaces_;
  std::vector<std::thread> threads_;
};

}  // namespace ogive::tools
