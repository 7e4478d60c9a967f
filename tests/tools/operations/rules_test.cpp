#include "ogive/engine/bank/difficulty.hpp"
#include "ogive/tests/tools/exam_fixture.hpp"
#include "ogive/tools/operations/audit.hpp"
#include "ogive/tools/operations/bank.hpp"
#include "ogive/tools/operations/readiness.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {
namespace {

using tests::Mentions;

TEST_CASE("a listing converts only its page, and says where the next one starts", "[operations]") {
  int converted = 0;
  const auto middle = listing({.limit = 2, .offset = 1}, std::vector{1, 2, 3, 4}, [&](int value) {
    ++converted;
    return 10 * value;
  });
  CHECK(middle.results == std::vector{20, 30});
  CHECK(converted == 2);
  CHECK(middle.total == 4);
  CHECK(middle.next_offset == 3);
  CHECK_FALSE(listing({.limit = 2, .offset = 2}, std::vector{1, 2, 3, 4}).next_offset);
  CHECK(listing({.offset = 9}, std::vector{1, 2}).results.empty());
}

TEST_CASE("every listing can name its columns without an entry", "[operations]") {
  for (const Operation& operation : all_operations()) {
    INFO(operation.name);
    CHECK((!operation.gives_listing || operation.blank_entry().size() > 1));
  }
  CHECK(operation_of(typeid(ListSessions)).blank_entry().contains("session"));
}

TEST_CASE_METHOD(ExamFixture, "a cohort's group is chosen before its page", "[operations]") {
  CHECK(perform(owner, EstimateCohort{}).total == 2);
  owner.page.limit = 1;
  const auto blue = perform(owner, EstimateCohort{{"blue"}});
  CHECK(blue.total == 1);
  CHECK(blue.results.at(0).learner == "bo");
}

TEST_CASE_METHOD(ExamFixture, "a request key finds its session again, for its own token alone", "[operations]") {
  ada.request_key = owner.request_key = "monday";
  const std::string first = perform(ada, StartSession{"ada"}).id;
  CHECK(perform(ada, StartSession{"ada"}).id == first);
  CHECK(perform(owner, StartSession{"ada"}).id != first);
}

TEST_CASE_METHOD(ExamFixture, "a session's id names its exam, unless the caller names another", "[operations]") {
  const std::string session = perform(local, StartSession{"ada"}).id;
  perform(local, CreateExam{"history"});
  CHECK(perform({.workspace = workspace}, ShowSession{{session}}).exam == "maths");
  CHECK_THROWS_WITH(perform({.workspace = workspace, .exam_name = "history"}, ShowSession{{session}}),
                    Mentions("no session"));
}

TEST_CASE_METHOD(ExamFixture, "the newest open session of the mode is resumed", "[operations]") {
  using enum data::SessionMode;
  const std::string oldest = perform(ada, StartSession{"ada", {{.mode = practice}}}).id;
  const std::string newer = perform(ada, StartSession{"ada"}).id;
  perform(ada, SubmitSession{{perform(ada, StartSession{"ada"}).id}});
  const auto sessions = perform(ada, ListSessions{"ada"}).results;
  CHECK(session_to_resume(sessions, std::nullopt) == newer);
  CHECK(session_to_resume(sessions, practice) == oldest);
  CHECK_FALSE(session_to_resume(sessions, mock));
}

TEST_CASE_METHOD(ExamFixture, "an exam's next step follows from what it holds", "[operations]") {
  CHECK(next_step(perform(local, CreateExam{"history"})) == NextStep::import_questions);
  CHECK(next_step(perform(local, ShowExam{})) == NextStep::sit_exam);
  perform(local, AddResponses{{{.learner = "ada", .item = "q1", .answer = "A"}}});
  CHECK(next_step(perform(local, ShowExam{})) == NextStep::calibrate);
  perform(local, Calibrate{});
  CHECK(next_step(perform(local, ShowExam{})) == NextStep::see_readiness);
}

TEST_CASE("a question is easy from 80% right and hard below half", "[operations]") {
  CHECK(engine::difficulty_word(0.8) == "easy");
  CHECK(engine::difficulty_word(0.79) == "medium");
  CHECK(engine::difficulty_word(0.5) == "medium");
  CHECK(engine::difficulty_word(0.49) == "hard");
}

TEST_CASE("a flag's usual fix follows from its kind and weight", "[operations]") {
  using enum analytics::AuditFlag;
  using enum FixItem::Action;
  CHECK(usual_fix({{.flag = key_disputed, .suggested_key = *data::Choice::parse("B")}})->key == "B");
  CHECK(usual_fix({{.flag = key_disputed}, {}, {}, {}, true})->action == reopen);
  CHECK(usual_fix({{.flag = duplicate}, {}, "q2"})->other_item == "q2");
  CHECK_FALSE(usual_fix({{.flag = duplicate, .severity = analytics::Severity::high}}));
  CHECK(usual_fix({{.flag = drift, .effect = 1.0}})->action == retire);
  CHECK_FALSE(usual_fix({{.flag = drift, .effect = -1.0}}));
}

TEST_CASE_METHOD(ExamFixture, "a fix that lacks its other part is refused", "[operations]") {
  using enum FixItem::Action;
  CHECK_THROWS_WITH(perform(owner, FixItem{"q1", variants}), Mentions("\"other_item\" is missing"));
  CHECK_THROWS_WITH(perform(owner, FixItem{"q1", dismiss}), Mentions("\"flag\" is missing"));
  CHECK_THROWS_AS(perform(owner, FixItem{"q1", set_key}), data::Error);
  CHECK(perform(owner, FixItem{"q1", set_key, "B"}).item.key.letters() == "B");
}

TEST_CASE_METHOD(ExamFixture, "a warning ends with the advice of the front end that asked", "[operations][advice]") {
  local.adviser = [](data::Remedy remedy) -> std::string_view {
    return remedy == data::Remedy::rehearse_import ? "Rehearse it." : "";
  };
  const engine::ImportResult result = import(engine::ImportKind::responses, "learner,item,correct\nada,unheard,1\n");
  CHECK(result.warnings.at(0).reason.ends_with("use their ids. Rehearse it."));
  CHECK(advised("no stop", data::Remedy::rehearse_import, local.adviser) == "no stop. Rehearse it.");
  CHECK(advised("no advice", data::Remedy::calibrate, local.adviser) == "no advice");
}

}  // namespace
}  // namespace ogive::tools
