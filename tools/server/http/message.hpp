#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ogive::tools {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  std::string method;
  std::string target;   // Path and query, not yet decoded.
  HttpHeaders headers;  // Names in lower case.
  std::string body;
  std::string client;  // The peer's address.
  std::chrono::steady_clock::time_point started;

  // What the log may say of it: never the target, which can hold a learner's name or a misplaced token.
  std::string route;
  std::string token_id;

  /// Empty if absent.
  [[nodiscard]] std::string_view header(std::string_view lower_case_name) const;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  HttpHeaders headers;
  std::function<std::string()> make_body{};  // Stands for `body` until that is made.

  /// Throws what `make_body` throws.
  void complete_body() {
    if (make_body) {
      body = std::exchange(make_body, nullptr)();
    }
  }
};

/// A request's target, percent-decoded.
struct HttpTarget {
  std::vector<std::string> segments;
  std::map<std::string, std::string> query;
};

/// Turns a target such as "http://host/path?query" into its path and query, and lets its host take the place of the
/// Host header (RFC 9112, section 3.2.2). Any other target stays as it is.
void reduce_absolute_target(HttpRequest& request);

/// Empty unless it is a path with well-formed escapes that name no NUL.
[[nodiscard]] std::optional<HttpTarget> parse_target(std::string_view target);

/// Such as "Not Found".
[[nodiscard]] std::string_view reason_phrase(int status);

}  // namespace ogive::tools
