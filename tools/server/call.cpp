#include "ogive/tools/server/call.hpp"

#include <vector>

#include <fmt/core.h>

#include "ogive/engine/access/branding.hpp"
#include "ogive/tools/operations/csv_table.hpp"
#include "ogive/tools/server/advice.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {
namespace {

constexpr std::size_t kDeepestJson = 8;
constexpr std::size_t kMostMembers = 64;

/// Before parsing, because Json copies by recursion and finds an object's members by search.
void check_json_shape(std::string_view body) {
  std::vector<std::size_t> members{0};
  bool in_string = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const char mark = body[at];
    if (in_string) {
      at += mark == '\\' ? 1 : 0;
      in_string = mark != '"';
    } else if (mark == '"') {
      in_string = true;
    } else if (mark == '{' || mark == '[') {
      members.push_back(0);
    } else if ((mark == '}' || mark == ']') && members.size() > 1) {
      members.pop_back();
    } else if (mark == ':') {
      ++members.back();
    }
    if (members.size() > kDeepestJson + 1 || members.back() > kMostMembers) {
      throw data::Error::invalid(
          fmt::format("the body may nest {} levels deep, with {} members to an object", kDeepestJson, kMostMembers));
    }
  }
}

/// An empty body counts as {}.
Json body_json(std::string_view body) {
  check_json_shape(body);
  try {
    return body.empty() ? Json::object() : Json::parse(body);
  } catch (const Json::parse_error& error) {
    throw data::Error::invalid(fmt::format("the body is not valid JSON in UTF-8, from byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw data::Error::invalid("the body holds a number that is too large");
  }
}

Json query_json(const Fields& fields, const std::map<std::string, std::string>& query) {
  Json object = Json::object();
  for (const auto& [name, text] : query) {
    const auto field = std::ranges::find(fields, name, &Field::name);
    object[name] = field == fields.end() ? Json(text) : value_of_text(*field, text);
  }
  return object;
}

}  // namespace

Subject Call::subject() const {
  const auto named = [this](const std::string& name) {
    const auto found = path.find(name);
    return found == path.end() ? std::nullopt : std::optional(found->second);
  };
  return {.exam = named("exam"), .learner = named("learner"), .session = named("session")};
}

Context Call::context(engine::Workspace& workspace) const {
  return {.workspace = workspace,
          .caller = token,
          .exam_name = subject().exam,
          .request_key = std::string(request->header("idempotency-key")),
          .adviser = http_advice,
          .log = log_line};
}

Fields start_request(const Route& route, Call& call) {
  call.parsed = route.operation->new_request();
  Fields own = without(route.operation->fields(call.parsed), route.hidden);
  Fields fields;
  fields.reserve(own.size());
  if (route.operation->gives_listing && route.takes_query()) {
    fields.push_back({"limit", into(call.page.limit), "N", "The most results to give (default: 100)", {1, 10'000}});
    fields.push_back({"offset", into(call.page.offset), "N", "How many to pass over (default: 0)"});
  }
  if (offers_csv(*route.operation) && route.takes_query()) {
    fields.push_back({"format", enum_into<bool>(call.as_csv, Words{"json", "csv"}), "",
                      "With csv, the reply is the whole list as a file for a spreadsheet, unless a limit is given"});
  }
  if (route.attach != nullptr) {
    fields.push_back(
        {"file", into(call.file_name), "NAME", "Its name, for messages and for ids that it does not give"});
  }
  for (Field& field : own) {
    if (const auto named = call.path.find(std::string(field.name)); named != call.path.end()) {
      field.binding.store(named->second);
    } else {
      fields.push_back(std::move(field));
    }
  }
  return fields;
}

void read_request(const Route& route, Call& call) {
  const Fields fields = start_request(route, call);
  if (route.takes_query() && !fields.empty()) {
    fill(fields, query_json(fields, call.query));
  } else if (route.method == "POST" || route.method == "PUT") {
    fill(fields, body_json(call.request->body));
  }
  if (route.attach != nullptr) {
    route.attach(call);
  }
}

HttpResponse answer_call(const Route& route, Call& call, Context& context) {
  if (!call.parsed.has_value()) {
    read_request(route, call);
  }
  context.solved = call.solved;
  context.page = route.takes_query() ? call.page : Page{};
  if (call.as_csv && !call.query.contains("limit")) {
    context.page.limit = Page{}.limit;
  }
  if (route.operation->perform_first != nullptr) {  // Everybody waits for the writer, so it leaves this to another.
    return {.status = route.status,
            .content_type = "application/json",
            .make_body = [make_json = route.operation->perform_first(*route.operation, context, call.parsed)] {
              return to_text(make_json());
            }};
  }
  const Json reply = route.operation->perform(*route.operation, context, call.parsed);
  if (call.as_csv) {
    return {.content_type = "text/csv; charset=utf-8", .body = csv_table(*route.operation, reply)};
  }
  if (route.operation->gives_html) {  // A report carries its own content security policy.
    return {.content_type = "text/html; charset=utf-8",
            .body = engine::branded_page(context.workspace, reply.get<std::string>())};
  }
  return json_response(reply, route.status);
}

HttpResponse json_response(const Json& value, int status) {
  return {.status = status, .content_type = "application/json", .body = to_text(value)};
}

}  // namespace ogive::tools
