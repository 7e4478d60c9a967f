#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "ogive/tools/server/http/message.hpp"

namespace ogive::tools {

/// Sends the response. Call it exactly once, from any thread; the request stays valid until then.
using Reply = std::function<void(HttpResponse)>;

/// What to do with a request whose head has arrived.
struct Admission {
  std::optional<HttpResponse> at_once;  // If set, this is sent and the body is never read.
  std::size_t body_limit = 0;
  std::function<void(Reply)> serve;  // Called once the request has its body; must not block.
};

/// What a Listener serves. All three are called on its one thread.
class HttpService {
 public:
  virtual ~HttpService() = default;

  [[nodiscard]] virtual Admission admit(HttpRequest& head) = 0;
  /// The response to a request that broke the protocol or a limit.
  [[nodiscard]] virtual HttpResponse refusal(int status, const std::string& detail) = 0;
  /// Sees every response just before it is sent.
  virtual void before_sending(const HttpRequest& request, HttpResponse& response) = 0;
};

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
  class Connection;
  std::unique_ptr<State> state_;
};

}  // namespace ogive::tools
