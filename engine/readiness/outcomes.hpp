#pragma once

#include <string_view>

#include "ogive/analytics/readiness/track_record.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// How the forecasts made before results on the real exam held up. With a `group`, for its learners alone.
[[nodiscard]] analytics::TrackRecord check_forecasts(const Exam& exam, std::string_view group = {});

}  // namespace ogive::engine
