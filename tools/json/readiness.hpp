#pragma once

#include <span>
#include <string>

#include "ogive/analytics/readiness/track_record.hpp"
#include "ogive/engine/readiness/guidance.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json readiness_json(const engine::Readiness& readiness);

/// The same objects as text, separated by commas, for results of one run. Many times faster than building them.
[[nodiscard]] std::string readiness_json_text(std::span<const engine::Readiness> results);

/// readiness_json with `plan` and `trend`.
[[nodiscard]] Json guidance_json(const engine::Guidance& guidance);

[[nodiscard]] Json track_record_json(const analytics::TrackRecord& record);

}  // namespace ogive::tools
