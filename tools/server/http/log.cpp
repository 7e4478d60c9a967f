#include "ogive/tools/server/http/log.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "ogive/data/records/time.hpp"
#include "ogive/data/text/display.hpp"

namespace ogive::tools {

void log_line(std::string_view text) {
  constexpr std::size_t kLongest = 500;  // A pipe that has room takes a line this short without blocking.
  static std::atomic<std::size_t> dropped = 0;
  std::string line = data::format_time(data::current_time()) + " " + data::without_controls(text.substr(0, kLongest));
  std::ranges::replace(line, '\n', ' ');
  const std::size_t missed = dropped.exchange(0);
  line += missed == 0 ? "\n" : fmt::format(" ({} earlier lines were dropped)\n", missed);
  pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
  if (poll(&output, 1, 0) != 1 || write(STDERR_FILENO, line.data(), line.size()) < 0) {
    dropped += missed + 1;
  }
}

void log_request(const HttpRequest& request, const HttpResponse& response) {
  const auto or_dash = [](std::string_view field) { return field.empty() ? "-" : field; };
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - request.started;
  log_line(fmt::format("{} {} {} {} {} {}B {:.1f}ms", request.client, or_dash(request.token_id),
                       or_dash(request.method).substr(0, 10), or_dash(request.route), response.status,
                       response.body.size(), taken.count()));
}

}  // namespace ogive::tools
