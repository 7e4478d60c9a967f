#include "ogive/tools/server/guard.hpp"

#include <fmt/core.h>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/access/guests.hpp"
#include "ogive/engine/access/receipts.hpp"
#include "ogive/engine/access/tokens.hpp"
#include "ogive/engine/learners/guest_refusal.hpp"
#include "ogive/tools/server/problem.hpp"

namespace ogive::tools {
namespace {

std::string_view bearer_secret(const HttpRequest& request) {
  std::string_view header = request.header("authorization");
  return data::scan::take(header, {"bearer "}) ? data::trim(header) : std::string_view();
}

// A kept reply is three digits of status and then the JSON.
std::string packed_reply(HttpResponse& response) {
  response.complete_body();
  return std::to_string(response.status) + response.body;
}

HttpResponse unpacked_reply(const std::optional<std::string>& kept) {
  if (!kept) {
    throw HttpError(410, "this request was carried out, but its reply was erased when a learner was forgotten");
  }
  return {.status = std::stoi(kept->substr(0, 3)), .content_type = "application/json", .body = kept->substr(3)};
}

HttpResponse run_once(const Route& route, Call& call, Context& context) {
  const std::string& key = context.request_key;
  const HttpRequest& request = *call.request;
  const engine::KeyedWrite write(context.workspace, call.token, bearer_secret(request), key,
                                 request.method + " " + request.target, request.body);
  if (write.history() == engine::KeyedWrite::History::key_reused) {
    throw HttpError(422, "this Idempotency-Key was used for another request; make a new key for each");
  }
  if (write.history() == engine::KeyedWrite::History::done) {
    HttpResponse response =
        route.repeat != nullptr ? route.repeat(route, call, context) : unpacked_reply(write.kept_reply());
    response.headers.emplace_back("Idempotent-Replayed", "true");
    return response;
  }
  HttpResponse response = answer_call(route, call, context);
  write.record(route.repeat != nullptr ? std::nullopt : std::optional(packed_reply(response)));
  return response;
}

}  // namespace

data::Token require_token(engine::Workspace& workspace, const HttpRequest& request) {
  const std::string_view secret = bearer_secret(request);
  if (secret.empty()) {
    throw HttpError(401, "this needs a token: send the header \"Authorization: Bearer TOKEN\"");
  }
  std::optional<data::Token> token = engine::authenticate(workspace, secret);
  if (!token && engine::is_suspended_guest(workspace, secret)) {  // On a 401, a page would throw the token away.
    throw engine::GuestRefusal(engine::GuestRefusal::Cause::guests_off,
                               "this exam takes no guests just now; please sign in to answer");
  }
  if (!token) {
    throw HttpError(401, "this token is unknown, revoked or expired; ask for a new link");
  }
  return std::move(*token);
}

HttpResponse run_guarded(const Route& route, Call& call, engine::Workspace& workspace, bool is_token_unchanged) {
  if (route.operation->access != Access::anyone && !(is_token_unchanged && call.token.is_valid(workspace.clock()))) {
    call.token = require_token(workspace, *call.request);
  }
  Context context = call.context(workspace);
  check_access(route.operation->access, context, call.subject());  // Before anything is said about the body.
  constexpr std::size_t kLongestKey = 200;
  const bool has_key = !context.request_key.empty() && route.method != "GET";
  if (has_key && context.request_key.size() > kLongestKey) {
    throw HttpError(400, fmt::format("an Idempotency-Key may have at most {} bytes", kLongestKey));
  }
  // Receipts would let guests fill the disk. They need none, since each of their writes is safe to repeat.
  return has_key && !call.token.guest ? run_once(route, call, context) : answer_call(route, call, context);
}

}  // namespace ogive::tools
