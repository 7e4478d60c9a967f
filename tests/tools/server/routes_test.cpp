#include "ogive/tools/server/routes.hpp"

#include <set>

#include "ogive/data/text/strings.hpp"
#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/tools/sample_operation.hpp"
#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/server/openapi.hpp"

namespace ogive::tools {
namespace {

TEST_CASE("the description names exactly the routes that are served", "[server]") {
  using Places = std::multiset<std::pair<std::string, std::string>>;
  Places served;
  for (const Route& route : all_routes()) {
    served.emplace(route.pattern, data::fold(route.method));
  }
  Places described;
  const Json description = describe_api(all_routes());
  for (const auto& path : description["paths"].items()) {
    for (const auto& method : path.value().items()) {
      described.emplace(path.key(), method.key());
    }
  }
  CHECK(described == served);
}

TEST_CASE("an operation has a route exactly if a token may reach it", "[server]") {
  for (const Operation& operation : all_operations()) {
    INFO(operation.name);
    CHECK((std::ranges::count(all_routes(), &operation, &Route::operation) > 0) == (operation.access != Access::local));
  }
}

TEST_CASE("a new operation gets a route and its description", "[server]") {
  engine::Workspace workspace(":memory:", {.create = true});
  const Work work = GENERATE(Work::read, Work::write);
  const Operation sample = operation<RepeatWord>("word repeat", Access::owner, work);
  const Route route = derived_route(sample);
  const Json entry = describe_api({route})["paths"]["/v1/exams/{exam}/word/repeat"];
  HttpRequest request;
  Call call{.request = &request};
  if (work == Work::read) {
    call.query = {{"word", "hi"}, {"how_often", "3"}, {"loudly", "true"}, {"offset", "1"}};
    CHECK(entry.at("get").at("parameters").at(5).at("schema") ==
          Json{{"type", "integer"}, {"minimum", 1}, {"maximum", 9}});
  } else {
    request.body = R"({"word": "hi!", "how_often": 2})";
    CHECK(entry.at("post").at("requestBody").at("content").at("application/json").at("schema").at("required") ==
          Json::array({"word"}));
  }
  Context context = call.context(workspace);
  CHECK(Json::parse(answer_call(route, call, context).body)["results"] == Json::array({"hi!", "hi!"}));
}

TEST_CASE("a target is decoded once, and a plus is a space only in its query", "[server][http]") {
  const std::optional<HttpTarget> target = parse_target("/a%2Fb/c+%C3%a9%2541?x+y=1%2B1+2%0D%0A&z");
  REQUIRE(target);
  CHECK(target->segments == std::vector<std::string>{"a/b", "c+\u00e9%41"});
  CHECK(target->query == std::map<std::string, std::string>{{"x y", "1+1 2\r\n"}, {"z", ""}});
  for (const char* malformed : {"a", "/%", "/%4", "/%4g", "/%00", "/?x=%-1"}) {
    CHECK_FALSE(parse_target(malformed));
  }
}

}  // namespace
}  // namespace ogive::tools
