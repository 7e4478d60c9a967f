#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/tools/server/http/message.hpp"

namespace ogive::tools {

struct Call;

enum class Access {
  anyone,
  learner,  // The owner, or the learner whom the path's {exam}, {learner} and {session} all belong to.
  owner,
};

/// Where a route runs, so that slow work never stands in front of an exam.
enum class Lane {
  at_once,   // On the listener's thread, with no database.
  write,     // In the next group commit.
  read,      // Quick. Its only write is to finish a session whose time has run out.
  analysis,  // Reads a whole log.
  job,       // Long, with transactions of its own; one at a time.
};

enum class BodySize { small, bulk, upload };

using Handler = HttpResponse (*)(const Call&);

/// A route as data. tools/server/openapi.json describes each one, and the tests hold the two together.
struct Route {
  std::string_view method;
  std::string_view pattern;  // Such as "/v1/exams/{exam}".
  Access access = Access::owner;
  Lane lane = Lane::write;
  Handler handle = nullptr;
  /// Answers a request whose Idempotency-Key was seen before. Without it the first reply is kept and sent again.
  Handler repeat = nullptr;
  /// Runs first, as a job, so that `handle` holds the write lock only to store.
  engine::PreparedImport (*prepare)(const Call&) = nullptr;
  BodySize body = BodySize::small;
};

// Each file of this folder defines one group of routes.
std::vector<Route> page_routes();
std::vector<Route> access_routes();
std::vector<Route> bank_routes();
std::vector<Route> import_routes();
std::vector<Route> session_routes();
std::vector<Route> readiness_routes();
std::vector<Route> audit_routes();

inline constexpr std::array kRouteGroups{&session_routes, &page_routes,      &access_routes, &bank_routes,
                                         &import_routes,  &readiness_routes, &audit_routes};

}  // namespace ogive::tools
