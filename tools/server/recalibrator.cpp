#include "ogive/tools/server/recalibrator.hpp"

#include <algorithm>
#include <future>
#include <memory>

#include <fmt/core.h>

#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/calibration/due.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {

Recalibrator::Recalibrator(Workers& jobs, ServerOptions options) : jobs_(jobs), options_(std::move(options)) {
  if (options_.recalibrate_after > 0) {
    thread_ = std::thread([this] { watch(); });
  }
}

Recalibrator::~Recalibrator() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_all();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Recalibrator::watch() {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kShortestPause = std::chrono::milliseconds(500);
  constexpr Clock::duration kPauseAfterFailure = std::chrono::minutes(1);
  constexpr int kPausePerWork = 9;  // Under a flood of responses, recalibration takes a tenth of the time at most.
  const auto pause_for = [this](Clock::duration pause) {
    std::unique_lock lock(mutex_);
    return !stopped_.wait_for(lock, pause, [this] { return stopping_.load(); });
  };
  for (Clock::duration pause = kShortestPause; pause_for(pause);) {
    pause = kPauseAfterFailure;
    const auto check = [&](engine::Workspace& workspace) {
      const Clock::time_point start = Clock::now();
      if (recalibrate_those_due(workspace)) {
        pause = std::max(kShortestPause, kPausePerWork * (Clock::now() - start));
      }
      return HttpResponse{};
    };
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    jobs_.submit({.run = check, .reply = [done](const HttpResponse&) { done->set_value(); }});
    finished.wait();
  }
}

bool Recalibrator::recalibrate_those_due(engine::Workspace& workspace) const {
  const auto abandon_if_stopping = [this](const std::string&) {
    if (stopping_) {
      throw std::runtime_error("the server is stopping");
    }
  };
  bool succeeded = true;
  for (const std::string& name : workspace.exam_names()) {
    try {
      const engine::Exam exam = workspace.exam(name);
      if (engine::is_recalibration_due(exam, options_.recalibrate_after)) {
        const data::CalibrationSummary made =
            engine::calibrate(exam, {.model = options_.recalibration_model, .progress = abandon_if_stopping}).summary;
        log_line(fmt::format("exam \"{}\" has calibration {}, from {} responses", name, made.number, made.responses));
      }
    } catch (const std::exception& error) {
      log_line(fmt::format("exam \"{}\" was not recalibrated: {}", name, error.what()));
      succeeded = false;
    }
  }
  return succeeded;
}

}  // namespace ogive::tools
