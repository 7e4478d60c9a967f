#pragma once

#include <optional>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/frame.hpp"

namespace ogive::data {

/// What read_response_log makes of as_csv(frame).
[[nodiscard]] ResponseLog read_frame_log(const Frame& frame, Reading& reading);

/// The quick way that read_frame_log tries first, for the usual big log: ids, and marks or scores. The table readers
/// say what its columns mean, from a few rows that show them all that is in doubt, and the rest is taken from the
/// codes. Empty for any frame that might be read in another way, or about whose rows there is something to say.
[[nodiscard]] std::optional<ResponseLog> read_plain_frame(const Frame& frame, Reading& reading);

}  // namespace ogive::data
