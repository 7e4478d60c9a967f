#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/calibration.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct CalibrationHistory {
  std::vector<data::CalibrationSummary> calibrations;  // Oldest first.
  std::optional<int> active;
};

[[nodiscard]] CalibrationHistory calibration_history(const Exam& exam);

struct ItemMove {
  std::string item;
  data::ItemParameters before;
  data::ItemParameters after;
  /// The change in the share right among the earlier population, which a stronger cohort alone does not move.
  double share_change = 0.0;
};

struct CalibrationDifference {
  data::CalibrationSummary from;
  data::CalibrationSummary to;
  std::vector<ItemMove> moves;  // Of the items in both, largest first.
  std::vector<std::string> added;
  std::vector<std::string> dropped;
};

/// `to` defaults to the active calibration, and `from` to the one before `to`.
[[nodiscard]] CalibrationDifference compare_calibrations(const Exam& exam, std::optional<int> from = {},
                                                         std::optional<int> to = {});

/// Makes a stored calibration the active one; without a number, the one before the active one. Nothing is deleted.
data::CalibrationSummary activate_calibration(const Exam& exam, std::optional<int> number = {});

}  // namespace ogive::engine
