#pragma once

#include <cstdint>

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Imported parameters, or a calibration that was rolled back to.
[[nodiscard]] bool is_owners_choice_active(const Exam& exam);

/// Whether at least `changes` responses, tallies, items and keys have been stored since the active calibration. Never
/// before the first one, nor while the owner's own choice is active.
[[nodiscard]] bool is_recalibration_due(const Exam& exam, std::int64_t changes);

}  // namespace ogive::engine
