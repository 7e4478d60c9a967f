#pragma once

#include <memory>

#include "ogive/data/records/token.hpp"
#include "ogive/tools/server/call.hpp"
#include "ogive/tools/server/guest_sweeper.hpp"
#include "ogive/tools/server/http/rate_limiter.hpp"
#include "ogive/tools/server/http/service.hpp"
#include "ogive/tools/server/options.hpp"
#include "ogive/tools/server/recalibrator.hpp"
#include "ogive/tools/server/token_watch.hpp"
#include "ogive/tools/server/workers.hpp"
#include "ogive/tools/server/write_relay.hpp"

namespace ogive::tools {

/// The HTTP API over one database: admits each request by its head and hands it to the workers for its kind of work.
class Api final : public HttpService {
 public:
  explicit Api(ServerOptions options) : options_(std::move(options)) {}

  [[nodiscard]] Admission admit(HttpRequest& head) override;
  [[nodiscard]] HttpResponse refusal(int status, const std::string& detail) override;
  void before_sending(const HttpRequest& request, HttpResponse& response) override;

 private:
  [[nodiscard]] data::Token identify(HttpRequest& head);
  [[nodiscard]] data::Token admit_stranger(const HttpRequest& head);
  void dispatch(const Route& route, const std::shared_ptr<Call>& call, TokenWatch::Mark mark, Reply reply);
  void hand_to_writer(const Route& route, const std::shared_ptr<Call>& call, TokenWatch::Mark mark, Reply reply);
  [[nodiscard]] std::size_t body_limit(const Route& route) const;
  [[nodiscard]] bool allows_origin(const HttpRequest& request);

  ServerOptions options_;
  // The listener's own connection. A reader never waits for a writer.
  engine::Workspace tokens_{options_.database_path, {.lock_wait = options_.lock_wait}};
  RateLimiter rates_;
  TokenWatch token_watch_;
  Workers writer_{options_, {.group_commits = true}};  // Before those that hand it work, so that it stops last.
  WriteRelay relay_{options_, writer_};
  Workers readers_{options_, {.threads = 2}};
  Workers analysts_{options_, {.background = true}};
  Workers bulk_{options_, {.background = true}};  // Many responses at once, which must not wait for a calibration.
  Workers jobs_{options_, {.background = true}};
  std::jthread sweeper_{[this](const std::stop_token& stop) { keep_guests_swept(stop, options_); }};
  std::jthread recalibrator_{[this](const std::stop_token& stop) { keep_calibrated(stop, jobs_, options_); }};
};

}  // namespace ogive::tools
