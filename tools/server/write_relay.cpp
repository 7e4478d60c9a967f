#include "ogive/tools/server/write_relay.hpp"

#include <optional>
#include <utility>

#include "ogive/engine/handover.hpp"
#include "ogive/engine/session/session_tables.hpp"
#include "ogive/engine/session/solving.hpp"

namespace ogive::tools {
namespace {

constexpr int kGoOn = 100;  // A status that no task gives.

}  // namespace

struct WriteRelay::Errand {
  std::shared_ptr<Call> call;
  Task task;
  int loads_left = 0;  // After that the writer loads what it lacks, as it must if the task itself changes the bank.
  std::optional<engine::NeedsSolver> need{};
  std::optional<engine::NotLoaded> lack{};
  std::optional<engine::Handover> loaded{};

  HttpResponse write(engine::Workspace& workspace) try {
    need.reset();
    lack.reset();
    if (loaded) {
      loaded->give_to(workspace);
      loaded.reset();
    }
    const engine::Handover::Insisting insisting(workspace, loads_left > 0);
    return task.run(workspace);
  } catch (const engine::NeedsSolver& thrown) {
    need = thrown;
    return {.status = kGoOn};
  } catch (const engine::NotLoaded& thrown) {
    lack = thrown;
    return {.status = kGoOn};
  }

  HttpResponse work_aside(engine::Workspace& workspace) {
    if (need) {
      call->solved = need->solve();
      return {.status = kGoOn};
    }
    --loads_left;
    try {
      loaded.emplace(workspace, lack.value(), engine::derive_session_tables);
    } catch (const std::exception&) {
      loads_left = 0;  // The task itself meets the fault, if that concerns it.
    }
    return {.status = kGoOn};
  }
};

WriteRelay::~WriteRelay() {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [this] { return under_way_ == 0; });
}

void WriteRelay::submit(const std::shared_ptr<Call>& call, Task task, bool may_repeat) {
  constexpr int kMostLoads = 4;  // The bank and a calibration, and both again if they change meanwhile.
  {
    const std::lock_guard lock(mutex_);
    ++under_way_;
  }
  attempt(std::make_shared<Errand>(
      Errand{.call = call, .task = std::move(task), .loads_left = may_repeat ? kMostLoads : 0}));
}

void WriteRelay::attempt(const std::shared_ptr<Errand>& errand) {
  writer_.submit({.run = [errand](engine::Workspace& workspace) { return errand->write(workspace); },
                  .reply = [this, errand](HttpResponse outcome) { go_on(errand, std::move(outcome)); }});
}

void WriteRelay::go_on(const std::shared_ptr<Errand>& errand, HttpResponse outcome) {
  if (outcome.status != kGoOn) {
    finish(errand->task, std::move(outcome));
    return;
  }
  Workers& lane = !errand->need ? loader_ : errand->need->may_be_slow ? checker_ : solvers_;
  lane.submit({.run = [errand](engine::Workspace& workspace) { return errand->work_aside(workspace); },
               .reply =
                   [this, errand](HttpResponse aside) {
                     aside.status == kGoOn ? attempt(errand) : finish(errand->task, std::move(aside));
                   }});
}

void WriteRelay::finish(const Task& task, HttpResponse response) {
  task.reply(std::move(response));
  const std::lock_guard lock(mutex_);
  --under_way_;
  finished_.notify_all();
}

}  // namespace ogive::tools
