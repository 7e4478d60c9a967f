#include "ogive/tools/server/problem.hpp"

#include <utility>

#include "ogive/data/error.hpp"
#include "ogive/engine/learners/guest_refusal.hpp"
#include "ogive/tools/json/json.hpp"
#include "ogive/tools/operations/base/permissions.hpp"
#include "ogive/tools/server/advice.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {
namespace {

HttpResponse hinted_problem(int status, const std::string& detail, std::string_view hint, std::string_view code = {}) {
  Json body{{"type", "about:blank"}, {"title", reason_phrase(status)}, {"status", status}, {"detail", detail}};
  if (!hint.empty()) {
    body["hint"] = hint;
  }
  if (!code.empty()) {
    body["code"] = code;
  }
  HttpResponse response{.status = status, .content_type = "application/problem+json", .body = to_text(body)};
  if (status == 401) {
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  } else if (status == 429 || status == 503) {
    response.headers.emplace_back("Retry-After", "1");
  }
  return response;
}

HttpResponse problem_for(const data::Error& error, const std::string& database_path) {
  std::string detail = advised(error.what(), error.remedy(), http_advice);
  const std::string_view hint = http_hint(error.remedy());
  switch (error.kind()) {
    case data::Error::Kind::invalid:
      return hinted_problem(400, detail, hint);
    case data::Error::Kind::not_found:
      return hinted_problem(404, detail, hint);
    case data::Error::Kind::conflict:
      return hinted_problem(409, detail, hint);
    case data::Error::Kind::unavailable:
      break;
  }
  log_line("error: " + detail);
  // As a word of its own, since a file may be called "a".
  if (const std::size_t at = (" " + detail).find(" " + database_path); at != std::string::npos) {
    detail.replace(at, database_path.size(), "the database");
  }
  return hinted_problem(503, detail, hint);
}

std::pair<int, std::string_view> status_and_code(engine::GuestRefusal::Cause cause) {
  using enum engine::GuestRefusal::Cause;
  switch (cause) {
    case guests_off:
      return {403, "guests_off"};
    case guest_limit:
      return {403, "guest_limit"};
    case too_many_guests:
      return {429, "too_many_guests"};
    case daily_limit:
      break;
  }
  return {429, "daily_limit"};
}

HttpResponse problem_for(const engine::GuestRefusal& refusal) {
  const auto [status, code] = status_and_code(refusal.cause());
  HttpResponse response = hinted_problem(status, refusal.what(), {}, code);
  response.headers.clear();  // A second's wait would not help.
  return response;
}

}  // namespace

HttpResponse problem(int status, const std::string& detail) { return hinted_problem(status, detail, {}); }

HttpResponse current_problem(const std::string& database_path) {
  try {
    throw;
  } catch (const HttpError& error) {
    return problem(error.status(), error.what());
  } catch (const Forbidden& error) {
    return problem(403, error.what());
  } catch (const engine::GuestRefusal& refusal) {
    return problem_for(refusal);
  } catch (const data::Error& error) {
    return problem_for(error, database_path);
  } catch (const std::exception& error) {
    log_line(std::string("error: ") + error.what());
    return problem(500, "the server met a fault of its own; its log names the cause");
  }
}

}  // namespace ogive::tools
