#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace ogive::tools {

struct ListenerOptions {
  std::string host = "127.0.0.1";
  int port = 8080;  // 0 lets the system choose.
  std::size_t max_connections = 10'000;
  std::size_t max_head_bytes = 16'384;
  std::chrono::milliseconds idle_timeout{120'000};
  /// The time to send a request or take a response, plus a second for each `slowest_bytes_per_second`.
  std::chrono::milliseconds request_timeout{10'000};
  std::size_t slowest_bytes_per_second = 16'384;
};

}  // namespace ogive::tools
