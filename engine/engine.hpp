#pragma once

// Exams on a database (CMake target ogive::engine): import, calibrate, sit, forecast. See docs/library.md.

#include "ogive/data/error.hpp"
#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/import/import.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/readiness/reports.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/engine/workspace.hpp"
