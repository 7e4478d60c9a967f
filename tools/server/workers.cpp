#include "ogive/tools/server/workers.hpp"

#include <sys/resource.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/maintenance.hpp"
#include "ogive/tools/server/problem.hpp"

namespace ogive::tools {
namespace {

using WorkClock = std::chrono::steady_clock;

/// A group closes after this long, so that its first task does not wait for a flood behind it.
constexpr std::chrono::milliseconds kLongestGroup{20};
/// SQLite has no queue for its write lock. A writer that never rests would shut out the command line and other
/// servers, which ask for the lock at least every millisecond.
constexpr std::chrono::milliseconds kLongestTurn{100};
constexpr std::chrono::microseconds kRest{1500};

void lower_thread_priority() {
#ifdef __linux__  // Elsewhere the priority belongs to the whole process.
  constexpr int kSteps = 10;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kSteps);
#endif
}

HttpResponse run_alone(const Task& task, engine::Workspace& workspace) {
  try {
    return task.run(workspace);
  } catch (const std::exception&) {
    return current_problem(workspace.database().path());
  }
}

/// A fault of the database itself may have undone the whole group, and so is passed on.
HttpResponse run_as_part(const Task& task, engine::Workspace& workspace) {
  try {
    data::Transaction part(workspace.database(), data::Transaction::write);
    HttpResponse response = task.run(workspace);
    part.commit();
    return response;
  } catch (const std::exception& exception) {
    const auto* error = dynamic_cast<const data::Error*>(&exception);
    if (error != nullptr && error->kind() == data::Error::Kind::unavailable) {
      throw;
    }
    return current_problem(workspace.database().path());
  }
}

}  // namespace

Workers::Workers(const ServerOptions& server, const WorkerOptions& options) : options_(options) {
  while (threads_.size() < options.threads) {
    engine::Workspace& workspace =
        workspaces_.emplace_back(server.database_path, engine::WorkspaceOptions{.lock_wait = server.lock_wait});
    if (options.group_commits) {
      data::favour_many_small_writes(workspace.database());
      log_folders_.emplace_back(workspace.database());
    }
    threads_.emplace_back([this, &workspace](const std::stop_token& stop) { work(stop, workspace); });
  }
}

void Workers::submit(Task task) {
  {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(task));
  }
  changed_.notify_one();
}

bool Workers::wait_for_task(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  return changed_.wait(lock, stop, [this] { return !queue_.empty(); });
}

std::optional<Task> Workers::take() {
  const std::lock_guard lock(mutex_);
  if (queue_.empty()) {
    return std::nullopt;
  }
  Task task = std::move(queue_.front());
  queue_.pop_front();
  return task;
}

void Workers::work(const std::stop_token& stop, engine::Workspace& workspace) {
  if (options_.background) {
    lower_thread_priority();
  }
  WorkClock::time_point rested = WorkClock::now();
  while (wait_for_task(stop)) {
    if (options_.group_commits) {
      run_group(workspace);
      if (WorkClock::now() - rested > kLongestTurn) {
        std::this_thread::sleep_for(kRest);
        rested = WorkClock::now();
      }
    } else if (const std::optional<Task> task = take()) {
      task->reply(run_alone(*task, workspace));
    }
  }
}

void Workers::run_group(engine::Workspace& workspace) {
  std::vector<Task> group;
  std::vector<HttpResponse> responses;
  try {
    data::Transaction transaction(workspace.database(), data::Transaction::write);
    const WorkClock::time_point closing = WorkClock::now() + kLongestGroup;
    while (std::optional<Task> task = WorkClock::now() < closing ? take() : std::nullopt) {
      responses.push_back(run_as_part(group.emplace_back(std::move(*task)), workspace));
    }
    transaction.commit();
  } catch (const std::exception&) {
    if (group.empty()) {  // No lock was to be had, and all who are waiting have waited for it.
      while (std::optional<Task> task = take()) {
        group.push_back(std::move(*task));
      }
    }
    responses.assign(group.size(), current_problem(workspace.database().path()));
  }
  for (std::size_t index = 0; index < group.size(); ++index) {
    group[index].reply(std::move(responses[index]));
  }
}

}  // namespace ogive::tools
