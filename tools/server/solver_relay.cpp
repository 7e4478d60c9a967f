#include "ogive/tools/server/solver_relay.hpp"

#include <optional>
#include <utility>

#include "ogive/engine/session/solving.hpp"

namespace ogive::tools {

SolverRelay::~SolverRelay() {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [this] { return under_way_ == 0; });
}

void SolverRelay::submit(const std::shared_ptr<Call>& call, Task task) {
  {
    const std::lock_guard lock(mutex_);
    ++under_way_;
  }
  attempt(call, std::make_shared<const Task>(std::move(task)));
}

void SolverRelay::attempt(const std::shared_ptr<Call>& call, const std::shared_ptr<const Task>& task) {
  constexpr int kGoOn = 100;  // A status that no task gives.
  const auto need = std::make_shared<std::optional<engine::NeedsSolver>>();
  const auto write = [task, need](engine::Workspace& workspace) {
    try {
      return task->run(workspace);
    } catch (const engine::NeedsSolver& thrown) {
      *need = thrown;
      return HttpResponse{.status = kGoOn};
    }
  };
  const auto solve = [call, need](engine::Workspace&) {
    call->solved = need->value().solve();
    return HttpResponse{.status = kGoOn};
  };
  const auto after_solving = [this, call, task](HttpResponse outcome) {
    outcome.status == kGoOn ? attempt(call, task) : finish(*task, std::move(outcome));
  };
  const auto after_writing = [this, task, need, solve, after_solving](HttpResponse outcome) {
    if (outcome.status == kGoOn) {
      (need->value().may_be_slow ? checker_ : solvers_).submit({.run = solve, .reply = after_solving});
    } else {
      finish(*task, std::move(outcome));
    }
  };
  writer_.submit({.run = write, .reply = after_writing});
}

void SolverRelay::finish(const Task& task, HttpResponse response) {
  task.reply(std::move(response));
  const std::lock_guard lock(mutex_);
  --under_way_;
  finished_.notify_all();
}

}  // namespace ogive::tools
