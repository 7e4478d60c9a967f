#pragma once

#include <chrono>
#include <memory>

#include "ogive/tools/server/http/service.hpp"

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

/// HTTP/1.1 on one thread. A connection costs a few kilobytes and no thread, however idle or slow it is.
class Listener {
 public:
  /// Binds at once, and throws data::Error if it cannot.
  explicit Listener(const ListenerOptions& options);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  [[nodiscard]] int port() const;
  [[nodiscard]] bool is_loopback() const;

  /// Serves until SIGTERM or SIGINT, and then until the requests under way have been answered.
  void run(HttpService& service);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ogive::tools
