#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/reading_notes.hpp"
#include "ogive/engine/calibration/calibrate.hpp"

namespace ogive::tools {

/// How the users of one front end take a remedy, as a sentence. Empty if they cannot.
using Adviser = std::string_view (*)(data::Remedy);

/// A library's message, followed by the front end's advice.
[[nodiscard]] std::string advised(std::string message, data::Remedy remedy, Adviser adviser);
[[nodiscard]] std::vector<data::Problem> advised(std::vector<data::Problem> warnings, Adviser adviser);
[[nodiscard]] engine::CalibrateResult advised(engine::CalibrateResult result, Adviser adviser);

}  // namespace ogive::tools
