#pragma once

#include <any>
#include <map>
#include <string>
#include <string_view>

#include "ogive/tools/operations/base/operation.hpp"
#include "ogive/tools/server/http/message.hpp"

// From an HTTP request to an operation's request, and from its reply to a response.

namespace ogive::tools {

struct Route;

/// One request on its way through the server.
struct Call {
  const HttpRequest* request = nullptr;
  std::map<std::string, std::string> path;  // By the names in the route's pattern.
  std::map<std::string, std::string> query;
  data::Token token;

  // For a page, which is answered on the listener's thread and may only make a quick read.
  engine::Workspace* page_workspace = nullptr;
  bool is_from_allowed_site = false;

  // From read_request.
  std::any parsed;
  Page page{.limit = 100};
  std::string file_name = "upload";
  bool as_csv = false;

  std::shared_ptr<const engine::Solved> solved;

  /// What the path names.
  [[nodiscard]] Subject subject() const;
  [[nodiscard]] Context context(engine::Workspace& workspace) const;
};

/// Where an operation, or a page, is reached over HTTP.
struct Route {
  std::string_view method;
  std::string pattern;  // Such as "/v1/exams/{exam}". Any other name in braces is a field's.
  const Operation* operation = nullptr;
  std::string id;           // The operationId in the OpenAPI description.
  std::string_view schema;  // Of the reply, in replies.json. "XPage" is a page of X.
  int status = 200;
  std::string_view notes;
  Words hidden;  // Fields of the operation that the route does not take.
  /// Hands the operation its body, which is a file. The fields are then in the query.
  void (*attach)(Call&) = nullptr;
  /// Answers a request whose Idempotency-Key was seen before. Without it the first reply is kept and sent again.
  HttpResponse (*repeat)(const Route&, Call&, Context&) = nullptr;
  std::string_view tag;
  Words media_types{"application/json"};
  /// In place of an operation: answers anyone at once. Its notes are its summary.
  HttpResponse (*page)(const Call&) = nullptr;
  std::vector<std::string> segments;  // Of the pattern. all_routes fills them in.

  [[nodiscard]] bool takes_query() const { return method == "GET" || attach != nullptr; }
};

/// Starts the call's request afresh, and gives the fields that the query or the body may hold.
[[nodiscard]] Fields start_request(const Route& route, Call& call);

/// Fills the request from the path, and the query or the body. Throws data::Error.
void read_request(const Route& route, Call& call);

/// Reads the request, unless that is done, and performs it.
[[nodiscard]] HttpResponse answer_call(const Route& route, Call& call, Context& context);

[[nodiscard]] HttpResponse json_response(const Json& value, int status = 200);

}  // namespace ogive::tools
