#pragma once

#include <stop_token>

#include "ogive/tools/server/options.hpp"

namespace ogive::tools {

/// Removes expired guests, at once and then every minute, until it is told to stop.
void keep_guests_swept(const std::stop_token& stop, const ServerOptions& options);

}  // namespace ogive::tools
