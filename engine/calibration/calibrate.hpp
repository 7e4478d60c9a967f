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

/// Where one group's learners stood, on the calibration's scale, when they first met the questions.
struct GroupAbility {
  std::string group;
  std::size_t learners = 0;
  irt::Normal ability;
};

struct CalibrateResult {
  data::CalibrationSummary summary;
  std::string model_reason;  // Why this model, in plain words.
  std::string scale;         // What the ability scale rests on, in plain words.
  std::vector<std::string> warnings;
  std::map<std::size_t, data::Remedy> remedies;  // For those warnings that have one, by position.
  std::vector<GroupAbility> groups;
  std::string learning;   // What the logs show of how learners change and remember, in plain words; may be empty.
  std::string real_exam;  // The same for what results on the real exam show.
};

/// Calibrates the bank from its votes, responses and real results, and activates the result. It reads one snapshot,
/// works outside any transaction and writes only at the end, so exams go on meanwhile and an interruption changes
/// nothing.
CalibrateResult calibrate(const Exam& exam, const CalibrateOptions& options = {});

}  // namespace ogive::engine
