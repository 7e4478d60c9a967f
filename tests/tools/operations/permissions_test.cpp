#include <set>

#include "ogive/tests/tools/exam_fixture.hpp"
#include "ogive/tools/operations/readiness.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {
namespace {

using tests::Mentions;

/// Performs an operation by its line in the table, with "learner" and "session" filled in where it has them.
void perform_about(const Operation& operation, const Context& context, const Json& subject) {
  std::any request = operation.new_request();
  for (const Field& field : operation.fields(request)) {
    if (subject.contains(field.name)) {
      store(field, subject[field.name]);
    }
  }
  static_cast<void>(operation.perform(operation, context, request));
}

bool has_field(const Operation& operation, std::string_view name) {
  std::any request = operation.new_request();
  return std::ranges::count(operation.fields(request), name, &Field::name) > 0;
}

std::set<std::string_view> operations_with(Access access) {
  std::set<std::string_view> names;
  for (const Operation& operation : all_operations()) {
    if (operation.access == access) {
      names.insert(operation.name);
    }
  }
  return names;
}

TEST_CASE("strangers, guests and learners reach these operations and no other", "[operations][permissions]") {
  using Names = std::set<std::string_view>;
  CHECK(operations_with(Access::anyone) == Names{"guests add"});
  CHECK(operations_with(Access::guest) ==
        Names{"exam outline",    "note list",          "question search", "question show",  "quiz count",
              "quiz suggest",    "readiness estimate", "report learner",  "session answer", "session clear",
              "session discard", "session flag",       "session go",      "session list",   "session review",
              "session show",    "session skip",       "session start",   "session submit", "study",
              "study plan",      "token show"});
  CHECK(operations_with(Access::learner) == Names{"assignment due", "item report", "note set"});
}

TEST_CASE("no two operations share a name or a type of request", "[operations]") {
  for (const Operation& operation : all_operations()) {
    CHECK(std::ranges::count(all_operations(), operation.name, &Operation::name) == 1);
    CHECK(&operation_of(operation.type) == &operation);
  }
}

TEST_CASE_METHOD(ExamFixture, "every operation refuses those whom its line leaves out", "[operations][permissions]") {
  const Json adas{{"learner", "ada"}, {"session", perform(ada, StartSession{"ada"}).id}};
  Context elsewhere = ada;
  elsewhere.exam_name = "history";
  Context as_guest = ada;
  as_guest.caller.guest = true;
  for (const Operation& operation : all_operations()) {
    INFO(operation.name);
    if (operation.access == Access::anyone) {
      continue;
    }
    CHECK_THROWS_AS(perform_about(operation, elsewhere, adas), Forbidden);
    if (operation.access == Access::local) {
      CHECK_THROWS_AS(perform_about(operation, owner, adas), Forbidden);
    }
    if (operation.access < Access::guest) {
      CHECK_THROWS_AS(perform_about(operation, as_guest, adas), Forbidden);
    }
    if (operation.access < Access::learner) {
      CHECK_THROWS_AS(perform_about(operation, ada, adas), Forbidden);
    } else if (has_field(operation, "learner")) {
      CHECK_THROWS_AS(perform_about(operation, bo, adas), Forbidden);
    } else if (has_field(operation, "session")) {
      CHECK_THROWS_WITH(perform_about(operation, bo, adas), "you have no such session");
    }
  }
}

TEST_CASE_METHOD(ExamFixture, "a session is open to its learner and the owner, and unknown to others",
                 "[operations][permissions]") {
  const std::string adas = perform(ada, StartSession{"ada"}).id;
  const std::string bos = perform(bo, StartSession{"bo"}).id;
  CHECK(perform(ada, ShowSession{{adas}}).learner == "ada");
  CHECK(perform(owner, ShowSession{{bos}}).learner == "bo");
  // After one of her own, so that a remembered holder would show.
  CHECK_THROWS_WITH(perform(ada, ShowSession{{bos}}), "you have no such session");
  CHECK_THROWS_WITH(perform(ada, ShowSession{{"s999"}}), "you have no such session");
}

TEST_CASE_METHOD(ExamFixture, "only the owner may steer which questions are asked", "[operations][permissions]") {
  const Json asked = GENERATE(Json{{"select", "auto"}}, Json{{"select", "random"}}, Json{{"max_exposure", 1}},
                              Json{{"pilots", 0}}, Json{{"seed", 7}});
  StartSession request{"ada"};
  fill(request.design.fields(), asked);
  CHECK_THROWS_AS(perform(ada, request), Forbidden);
  CHECK(perform(owner, request).question);
}

TEST_CASE("a learner may ask for 200 questions at most", "[operations][permissions]") {
  const data::Token learner{.id = "t1", .exam = "maths", .learner = "ada"};
  CHECK(SessionDesign{{.length = 200}}.options_for(learner).length == 200);
  CHECK(SessionDesign{{.length = 201}}.options_for({}).length == 201);
  CHECK_THROWS_WITH(SessionDesign{{.length = 201}}.options_for(learner), Mentions("200"));
  CHECK_THROWS_WITH(SessionDesign{{.max_length = 201}}.options_for(learner), Mentions("200"));
}

}  // namespace
}  // namespace ogive::tools
