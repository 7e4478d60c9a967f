#include "ogive/tools/server/api.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/engine/upkeep/exams.hpp"
#include "ogive/tools/server/guard.hpp"
#include "ogive/tools/server/http/log.hpp"
#include "ogive/tools/server/origins.hpp"
#include "ogive/tools/server/problem.hpp"
#include "ogive/tools/server/router.hpp"

namespace ogive::tools {
namespace {

constexpr std::size_t kGuestBodyBytes = 2048;

constexpr std::size_t kSmallBytes = std::size_t{16} << 10U;

HttpResponse preflight_response() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key"},
                      {"Access-Control-Max-Age", "600"}}};
}

HttpResponse no_route_response(const RouteMatch& match) {
  if (match.other_methods.empty()) {
    return problem(404, "there is no such route; /openapi.json lists them");
  }
  const std::string methods = data::join(match.other_methods, ", ");
  HttpResponse response = problem(405, "this path takes only " + methods);
  response.headers.emplace_back("Allow", methods);
  return response;
}

bool is_small(const Call& call) { return call.request->body.size() <= kSmallBytes; }

/// Spares the writer that work. A fault is left for it to meet, since it must first check who is asking.
void read_request_early(const Route& route, Call& call) {
  try {
    read_request(route, call);
  } catch (const std::exception&) {
    call.parsed.reset();
  }
}

}  // namespace

Admission Api::admit(HttpRequest& head) try {
  std::optional<HttpTarget> target = parse_target(head.target);
  if (!target) {
    throw HttpError(400, "the request's target is not a well-formed path");
  }
  if (head.method == "OPTIONS" && !head.header("origin").empty()) {
    return {.at_once = allows_origin(head) ? preflight_response()
                                           : problem(403, "the owner has not allowed pages from this origin")};
  }
  RouteMatch match = find_route(head.method, target->segments);
  if (match.route == nullptr) {
    return {.at_once = no_route_response(match)};
  }
  const Route& route = *match.route;
  head.route = route.pattern;
  const auto call =
      std::make_shared<Call>(Call{.request = &head, .path = std::move(match.path), .query = std::move(target->query)});
  if (route.page != nullptr) {
    call->page_workspace = &tokens_;
    call->is_from_allowed_site = allows_origin(head);
    return {.at_once = route.page(*call)};
  }
  const TokenWatch::Mark mark = token_watch_.mark();
  call->token = route.operation->access == Access::anyone ? admit_stranger(head) : identify(head);
  if (const auto exam = call->path.find("exam");
      exam != call->path.end() && !call->token.is_owner() && exam->second != call->token.exam) {
    exam->second = engine::present_exam_name(tokens_, exam->second);  // Their page may have been open at a renaming.
  }
  check_reach(route.operation->access, call->token, call->subject());
  // Ignored, a parameter such as dry_run would let a write do what its sender meant to prevent.
  if (!route.takes_query() && !call->query.empty()) {
    throw HttpError(400, "this route takes no query parameters");
  }
  return {.body_limit = call->token.guest ? kGuestBodyBytes : body_limit(route),
          .serve = [this, &route, call, mark](Reply reply) { dispatch(route, call, mark, std::move(reply)); }};
} catch (const std::exception&) {
  return {.at_once = current_problem(options_.database_path)};
}

/// Rates go by token, because behind a proxy everyone has one address. Only failures are counted by address.
data::Token Api::identify(HttpRequest& head) {
  data::Token token;
  try {
    token = require_token(tokens_, head);
  } catch (const HttpError&) {
    if (!rates_.allows(head.client, options_.learner_rate)) {
      throw HttpError(429, "too many requests without a valid token came from this address");
    }
    throw;
  }
  head.token_id = token.id;
  const int rate = token.is_owner() ? options_.owner_rate : options_.learner_rate;
  if (!rates_.allows(token.id, rate)) {
    throw HttpError(429, fmt::format("too many requests: this token may make {} a second", rate));
  }
  return token;
}

/// Whatever token was sent is ignored. The one given here is nobody's, and reaches no exam.
data::Token Api::admit_stranger(const HttpRequest& head) {
  if (!rates_.allows("open " + head.client, options_.learner_rate)) {
    throw HttpError(429, "too many requests without a token came from this address");
  }
  return {.id = "-", .learner = "-", .guest = true};
}

void Api::dispatch(const Route& route, const std::shared_ptr<Call>& call, TokenWatch::Mark mark, Reply reply) {
  const Work work = route.operation->work;
  if (work == Work::write || (work == Work::append && is_small(*call))) {
    hand_to_writer(route, call, mark, std::move(reply));
    return;
  }
  Workers& lane = work == Work::read       ? readers_
                  : work == Work::analysis ? analysts_
                  : work == Work::append   ? bulk_
                                           : jobs_;
  lane.submit({.run = [&route, call](engine::Workspace& workspace) { return run_guarded(route, *call, workspace); },
               .reply = std::move(reply)});
}

void Api::hand_to_writer(const Route& route, const std::shared_ptr<Call>& call, TokenWatch::Mark mark, Reply reply) {
  const Operation& operation = *route.operation;
  if (is_small(*call) && route.attach == nullptr) {
    read_request_early(route, *call);
  }
  if (operation.access != Access::guest && operation.access != Access::learner) {  // No learner can change a token.
    token_watch_.begin_change();
    reply = [this, send = std::move(reply)](HttpResponse response) {
      token_watch_.end_change();
      send(std::move(response));
    };
  }
  const auto run = [this, &route, call, mark](engine::Workspace& workspace) {
    return run_guarded(route, *call, workspace, token_watch_.is_unchanged_since(mark, workspace.database()));
  };
  relay_.submit(call, {.run = run, .reply = std::move(reply)},
                operation.work == Work::append || operation.access != Access::owner);
}

std::size_t Api::body_limit(const Route& route) const {
  constexpr std::size_t kBulkBytes = std::size_t{4} << 20U;
  const bool is_bulk = route.operation->takes_list && route.operation->access == Access::owner;
  return route.attach != nullptr ? options_.max_upload_bytes : is_bulk ? kBulkBytes : kSmallBytes;
}

bool Api::allows_origin(const HttpRequest& request) { return is_from_allowed_site(request, options_, tokens_); }

HttpResponse Api::refusal(int status, const std::string& detail) { return problem(status, detail); }

void Api::before_sending(const HttpRequest& request, HttpResponse& response) {
  try {
    response.complete_body();
  } catch (const std::exception&) {
    response = current_problem(options_.database_path);
  }
  HttpHeaders& headers = response.headers;
  headers.emplace_back("Date", fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
  const auto lacks = [&headers](std::string_view name) {
    return std::ranges::count(headers, name, &HttpHeaders::value_type::first) == 0;
  };
  if (lacks("Cache-Control")) {
    headers.emplace_back("Cache-Control", "no-store");
  }
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (lacks("Access-Control-Allow-Origin") && allows_origin(request)) {
    headers.emplace_back("Access-Control-Allow-Origin", request.header("origin"));
    headers.emplace_back("Access-Control-Expose-Headers", "Retry-After, Idempotent-Replayed");
    headers.emplace_back("Vary", "Origin");
  }
  log_request(request, response);
}

}  // namespace ogive::tools
