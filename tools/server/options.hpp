#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/tools/server/http/listener.hpp"

namespace ogive::tools {

struct ServerOptions {
  std::string database_path;
  ListenerOptions listener;
  std::vector<std::string> allowed_origins;  // Whose pages may call the API; "*" for any.
  int learner_rate = 20;                     // Requests a second for each token; 0 for no limit.
  int owner_rate = 5'000;
  std::size_t max_upload_bytes = std::size_t{64} << 20U;
  std::chrono::milliseconds lock_wait{10'000};  // For another program's write, before answering 503.
  int recalibrate_after = 1'000;                // New responses; 0 for never.
  std::optional<irt::Model> recalibration_model;
};

}  // namespace ogive::tools
