#pragma once

#include <stop_token>
#include <string>

namespace ogive::tools {

/// Until stopped, gives back the space of the database's write-ahead log whenever writing has paused for a second.
void keep_log_small(const std::stop_token& stop, const std::string& database_path);

}  // namespace ogive::tools
