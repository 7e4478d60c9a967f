#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "ogive/tools/server/call.hpp"
#include "ogive/tools/server/workers.hpp"

namespace ogive::tools {

/// Hands a call's task to the writer. If it needs the solver, that runs on another thread while the writer serves
/// others, and the task then goes to the writer again.
class SolverRelay {
 public:
  SolverRelay(const ServerOptions& server, Workers& writer)
      : writer_(writer), solvers_(server, {.threads = 2}), checker_(server, {.background = true}) {}
  SolverRelay(const SolverRelay&) = delete;
  SolverRelay& operator=(const SolverRelay&) = delete;
  /// Waits for the calls under way, since each side hands the other work.
  ~SolverRelay();

  void submit(const std::shared_ptr<Call>& call, Task task);

 private:
  void attempt(const std::shared_ptr<Call>& call, const std::shared_ptr<const Task>& task);
  void finish(const Task& task, HttpResponse response);

  std::mutex mutex_;
  std::condition_variable finished_;
  std::size_t under_way_ = 0;
  Workers& writer_;
  Workers solvers_;
  Workers checker_;  // So that a blueprint that is hard to check holds up no open exam.
};

}  // namespace ogive::tools
