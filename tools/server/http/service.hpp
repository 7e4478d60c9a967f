#pragma once

#include <cstddef>
#include <functional>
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

}  // namespace ogive::tools
