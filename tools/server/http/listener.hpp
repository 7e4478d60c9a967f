#pragma once

#include <memory>

#include "ogive/tools/server/http/listener_options.hpp"
#include "ogive/tools/server/http/service.hpp"

namespace ogive::tools {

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
