#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "ogive/tools/server/options.hpp"
#include "ogive/tools/server/workers.hpp"

namespace ogive::tools {

/// Recalibrates, as a job, each exam that has gathered enough new evidence, whichever program stored it.
class Recalibrator {
 public:
  Recalibrator(Workers& jobs, ServerOptions options);
  Recalibrator(const Recalibrator&) = delete;
  Recalibrator& operator=(const Recalibrator&) = delete;
  /// Abandons a calibration that is under way.
  ~Recalibrator();

 private:
  void watch();
  /// False if a calibration failed.
  [[nodiscard]] bool recalibrate_those_due(engine::Workspace& workspace) const;

  Workers& jobs_;
  ServerOptions options_;
  std::mutex mutex_;
  std::condition_variable stopped_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace ogive::tools
