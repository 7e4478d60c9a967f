#include <fmt/core.h>

#include "ogive/tests/tools/exam_fixture.hpp"

namespace ogive::tools {
namespace {

using tests::Mentions;

/// The log that is stored afterwards, or "refused".
std::string stored_after(const std::function<void(const ExamFixture&)>& add) {
  const ExamFixture fixture;
  try {
    add(fixture);
  } catch (const data::Error&) {
    return "refused";
  }
  return perform(fixture.local, ExportData{engine::ImportKind::responses}).bytes;
}

TEST_CASE("a response fares the same as a value and as a row of a file", "[operations][import]") {
  const auto [given, is_sound] = GENERATE(table<data::GivenResponse, bool>({
      {{"cy", "q1", "A"}, true},
      {{"cy", " q1 ", "b", {}, "2026-01-02T03:04:05+01:00", 9.5, "green"}, true},
      {{"cy", "q1", "", true, "25/12/2026 10:00"}, true},
      {{"cy", "q1", "A", {}, "1767323045"}, true},
      {{"cy", "q1", "A", {}, "1767323045000"}, true},
      {{"cy", "q1", "none"}, true},
      {{"cy", "q1", "-"}, true},
      {{"cy", "q1", "B", true}, true},
      {{"cy", "bare", "", false}, true},
      {{"cy", "bare", "A"}, false},
      {{"cy", "q1", "F"}, false},
      {{"cy", "", "A"}, false},
      {{"cy", std::string(257, 'q'), "", true}, false},
      {{"cy", "q1", "A", {}, "soon"}, false},
      {{"cy", "q1", "A", {}, "03/04/2026"}, false},
      {{"cy", "q1", "A", {}, "", -1.0}, false},
      {{"cy", "q1", "A", {}, "", 2e9}, false},
  }));
  const std::string row = fmt::format("{},{},{},{},{},{},{}\n", given.learner, given.item, given.answer,
                                      given.correct ? std::to_string(int{*given.correct}) : "", given.time,
                                      given.seconds ? std::to_string(*given.seconds) : "", given.group);
  INFO(row);
  const AddResponses request{{given}};
  const std::string as_value = stored_after([&](const ExamFixture& fixture) { perform(fixture.local, request); });
  CHECK((as_value != "refused") == is_sound);
  CHECK(as_value == stored_after([&](const ExamFixture& fixture) {
          fixture.import(engine::ImportKind::responses, "learner,item,answer,correct,time,seconds,group\n" + row);
        }));
}

TEST_CASE_METHOD(ExamFixture, "a bad response is named by its place in the list, and none is stored",
                 "[operations][import]") {
  const data::GivenResponse bad = GENERATE(data::GivenResponse{"cy", "q1", "F"}, data::GivenResponse{"cy", "q1"},
                                           data::GivenResponse{"cy", "q\n1", "A"});
  const AddResponses request{{{"cy", "q2", "A"}, bad}};
  CHECK_THROWS_WITH(perform(owner, request), Mentions("responses[1]: "));
  CHECK(perform(local, ExportData{engine::ImportKind::responses}).count == 0);
}

}  // namespace
}  // namespace ogive::tools
