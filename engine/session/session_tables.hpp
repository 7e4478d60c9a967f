#pragma once

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Builds what a session under this calibration would otherwise build at its start or its end.
void derive_session_tables(const Exam& exam, int calibration);

}  // namespace ogive::engine
