#pragma once

#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/calibration/history.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json calibration_json(const data::CalibrationSummary& summary);
[[nodiscard]] Json calibrate_result_json(const engine::CalibrateResult& result);
[[nodiscard]] Json calibration_difference_json(const engine::CalibrationDifference& difference);

}  // namespace ogive::tools
