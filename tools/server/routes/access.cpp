#include "ogive/tools/json/access.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/tools/server/http/log.hpp"
#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

engine::TokenOptions token_options_in(const Fields& body) {
  return {.label = body.text("label").value_or(""), .days = body.integer("days")};
}

HttpResponse get_me(const Call& call) { return json_response(token_json(call.token)); }

HttpResponse get_tokens(const Call& call) {
  const Fields query = call.query({"limit", "offset", "exam", "learner"});
  return json_response(Page(query).of(
      engine::list_tokens(*call.workspace, query.text("exam").value_or(""), query.text("learner").value_or("")),
      token_json));
}

HttpResponse post_owner_token(const Call& call) {
  const engine::TokenOptions options = token_options_in(call.body({"label", "days"}));
  return json_response(issued_token_json(engine::issue_owner_token(*call.workspace, options)), 201);
}

HttpResponse delete_token(const Call& call) {
  return json_response(token_json(engine::revoke_token(*call.workspace, call.path.at("id"))));
}

HttpResponse post_links(const Call& call) {
  constexpr std::size_t kMostLinks = 5'000;
  const engine::Exam exam = call.exam();
  const Fields body = call.body({"learners", "group", "label", "days"});
  const std::string group = body.text("group").value_or("");
  const Json links = json_array(body.list("learners", kMostLinks), [&](const Json& name) {
    if (!name.is_string()) {
      body.reject("learners", "a list of strings");
    }
    return issued_token_json(engine::issue_learner_token(exam, name.get<std::string>(), token_options_in(body), group));
  });
  return json_response({{"results", links}}, 201);
}

HttpResponse get_learners(const Call& call) {
  const Page page(call.query({"limit", "offset"}));
  const engine::Exam exam = call.exam();
  return json_response(page.of(data::load_learners(exam.database(), exam.row()), [](const data::Learner& learner) {
    return Json{{"learner", learner.name}, {"group", or_null(learner.group)}};
  }));
}

HttpResponse delete_learner(const Call& call) {
  const engine::Forgotten forgotten = engine::forget_learner(call.exam(), call.path.at("learner"));
  if (!forgotten.compaction_fault.empty()) {
    log_line("a learner was deleted, but run `ogive compact` to erase their bytes: " + forgotten.compaction_fault);
  }
  return json_response(forgotten_json(forgotten));
}

}  // namespace

std::vector<Route> access_routes() {
  return {
      {"GET", "/v1/me", Access::learner, Lane::read, get_me},
      {"GET", "/v1/tokens", Access::owner, Lane::read, get_tokens},
      {"POST", "/v1/tokens", Access::owner, Lane::write, post_owner_token},
      {"DELETE", "/v1/tokens/{id}", Access::owner, Lane::write, delete_token},
      {.method = "POST", .pattern = "/v1/exams/{exam}/links", .handle = post_links, .body = BodySize::bulk},
      {"GET", "/v1/exams/{exam}/learners", Access::owner, Lane::read, get_learners},
      {"DELETE", "/v1/exams/{exam}/learners/{learner}", Access::owner, Lane::job, delete_learner},
  };
}

}  // namespace ogive::tools
