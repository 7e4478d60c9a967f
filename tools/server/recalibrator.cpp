#include "ogive/tools/server/recalibrator.hpp"

#include <algorithm>
#include <future>
#include <memory>

#include <fmt/core.h>

#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/calibration/due.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {
namespace {

/// False if a calibration failed.
bool recalibrate_those_due(engine::Workspace& workspace, const ServerOptions& options, const std::stop_token& stop) {
  const auto abandon_if_stopping = [&stop](const std::string&) {
    if (stop.stop_requested()) {
      throw std::runtime_error("the server is stopping");
    }
  };
  bool succeeded = true;
  for (const std::string& name : workspace.exam_names()) {
    try {
      const engine::Exam exam = workspace.exam(name);
      if (engine::is_recalibration_due(exam, options.recalibrate_after)) {
        const data::CalibrationSummary made =
            engine::calibrate(exam, {.model = options.recalibration_model, .progress = abandon_if_stopping}).summary;
        log_line(fmt::format("exam \"{}\" has calibration {}, from {} responses", name, made.number, made.responses));
      }
    } catch (const std::exception& error) {
      log_line(fmt::format("exam \"{}\" was not recalibrated: {}", name, error.what()));
      succeeded = false;
    }
  }
  return succeeded;
}

}  // namespace

void keep_calibrated(const std::stop_token& stop, Workers& jobs, const ServerOptions& options) {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kShortestPause = std::chrono::milliseconds(500);
  constexpr Clock::duration kPauseAfterFailure = std::chrono::minutes(1);
  constexpr int kPausePerWork = 9;  // Under a flood of responses, recalibration takes a tenth of the time at most.
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const auto pause_for = [&](Clock::duration pause) {
    return !std::condition_variable_any().wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
  };

  for (Clock::duration pause = kShortestPause; options.recalibrate_after > 0 && pause_for(pause);) {
    pause = kPauseAfterFailure;
    const auto check = [&](engine::Workspace& workspace) {
      const Clock::time_point start = Clock::now();
      if (recalibrate_those_due(workspace, options, stop)) {
        pause = std::max(kShortestPause, kPausePerWork * (Clock::now() - start));
      }
      return HttpResponse{};
    };
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    jobs.submit({.run = check, .reply = [done](const HttpResponse&) { done->set_value(); }});
    finished.wait();
  }
}

}  // namespace ogive::tools
