#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/error.hpp"
#include "ogive/data/records/calibration_summary.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/fit/fit.hpp"

namespace ogive::engine {

struct CalibrateOptions {
  std::optional<irt::Model> model;  // Empty picks one on held-out evidence.
  bool new_scale = false;           // Ignore the active calibration: its scale, imported parameters and anchors.
  /// Told what is going on, often. It may throw to abandon the work.
  std::function<void(const std::string&)> progress;
};

struct CalibrateResult {
  data::CalibrationSummary summary;
  std::string model_reason;  // Why this model, in plain words.
  std::string scale;         // What the ability scale rests on, in plain words.
  std::vector<std::string> warnings;
  std::map<std::size_t, data::Remedy> remedies;  // For those warnings that have one, by position.
};

/// Calibrates the bank from its votes and first attempts, and activates the result. It reads one snapshot, works
/// outside any transaction and writes only at the end, so exams go on meanwhile and an interruption changes nothing.
CalibrateResult calibrate(const Exam& exam, const CalibrateOptions& options = {});

}  // namespace ogive::engine
