#pragma once

#include <memory>

#include "ogive/data/records/token.hpp"
#include "ogive/tools/server/call.hpp"
#include "ogive/tools/server/http/rate_limiter.hpp"
#include "ogive/tools/server/http/service.hpp"
#include "ogive/tools/server/options.hpp"
#include "ogive/tools/server/recalibrator.hpp"
#include "ogive/tools/server/workers.hpp"

namespace ogive::tools {

/// The HTTP API over one database: admits each request by its head and hands it to the workers for its kind of work.
class Api final : public HttpService {
 public:
  explicit Api(const ServerOptions& options);

  [[nodiscard]] Admission admit(HttpRequest& head) override;
  [[nodiscard]] HttpResponse refusal(int status, const std::string& detail) override;
  void before_sending(const HttpRequest& request, HttpResponse& response) override;

 private:
  [[nodiscard]] Admission admit_or_throw(HttpRequest& head);
  [[nodiscard]] data::Token identify(HttpRequest& head);
  void dispatch(const Route& route, const std::shared_ptr<Call>& call, Reply reply);
  [[nodiscard]] std::size_t body_limit(const Route& route) const;
  [[nodiscard]] bool allows_origin(const HttpRequest& request) const;

  ServerOptions options_;
  engine::Workspace tokens_;  // The listener's own connection. A reader never waits for a writer.
  RateLimiter rates_;
  Workers writer_;  // Declared before the jobs, which hand work to it, so that it stops after them.
  Workers readers_;
  Workers analysts_;
  Workers jobs_;
  Recalibrator recalibrator_;
};

}  // namespace ogive::tools
