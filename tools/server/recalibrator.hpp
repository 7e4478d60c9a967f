#pragma once

#include <stop_token>

#include "ogive/tools/server/options.hpp"
#include "ogive/tools/server/workers.hpp"

namespace ogive::tools {

/// Recalibrates, as a job, each exam that has gathered enough new evidence, whichever program stored it. It goes on
/// until it is told to stop, and then abandons a calibration that is under way.
void keep_calibrated(const std::stop_token& stop, Workers& jobs, const ServerOptions& options);

}  // namespace ogive::tools
