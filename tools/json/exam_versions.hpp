#pragma once

#include "ogive/engine/upkeep/versions.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json exam_version_json(const data::ExamVersion& version);
[[nodiscard]] Json version_effect_json(const engine::VersionEffect& effect);

}  // namespace ogive::tools
