#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "ogive/tools/server/call.hpp"
#include "ogive/tools/server/workers.hpp"

namespace ogive::tools {

/// Hands a call's task to the writer. If it needs the solver, or a bank that is not loaded, another thread sees to that
/// while the writer serves others, and the task then goes to the writer again.
class WriteRelay {
 public:
  WriteRelay(const ServerOptions& server, Workers& writer)
      : writer_(writer),
        solvers_(server, {.threads = 2}),
        checker_(server, {.background = true}),
        loader_(server, {}) {}
  WriteRelay(const WriteRelay&) = delete;
  WriteRelay& operator=(const WriteRelay&) = delete;
  /// Waits for the calls under way, since each side hands the other work.
  ~WriteRelay();

  /// Only a task that `may_repeat` has its bank loaded aside.
  void submit(const std::shared_ptr<Call>& call, Task task, bool may_repeat);

 private:
  struct Errand;

  void attempt(const std::shared_ptr<Errand>& errand);
  void go_on(const std::shared_ptr<Errand>& errand, HttpResponse outcome);
  void finish(const Task& task, HttpResponse response);

  std::mutex mutex_;
  std::condition_variable finished_;
  std::size_t under_way_ = 0;
  Workers& writer_;
  Workers solvers_;
  Workers checker_;  // So that a blueprint that is hard to check holds up no open exam.
  Workers loader_;
};

}  // namespace ogive::tools
