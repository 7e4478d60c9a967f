#include "ogive/engine/session/solving.hpp"

#include <thread>

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {
namespace {

std::shared_ptr<const Solved> solved_elsewhere(const std::function<void()>& step) {
  std::shared_ptr<const Solved> solved;
  try {
    step();
  } catch (const NeedsSolver& need) {
    std::thread([&] { solved = need.solve(); }).join();
  }
  return solved;
}

TEST_CASE("a step that needs the solver stores nothing until it has a result for its own state", "[engine][session]") {
  Workspace workspace(":memory:", {.create = true});
  const Exam exam = workspace.ensure_exam();
  data::Bank bank(exam.row());
  for (const data::Bank made = tests::simulated_bank(12); const data::Item& item : made.items()) {
    data::save_item(exam.database(), bank, item);
  }
  data::save_calibration(
      exam.database(), bank,
      {.summary = {.model = "2pl", .basis = "imported"}, .items = tests::evenly_calibrated(bank)->calibration.items});
  data::save_blueprint(exam.database(), exam.row(), {.questions = 4, .assembly = {.include = {"q0"}}});

  const auto start = [&](const Solved* solved) { return try_start_session(exam, "ada", {.length = 4}, {}, solved); };
  const auto first = solved_elsewhere([&] { start(nullptr); });
  REQUIRE(first);
  CHECK(list_sessions(exam, "ada").empty());
  CHECK(exam.derived<ItemPool>()->real_exam().has_example(false));
  const SessionView opened = start(first.get());

  const auto answer = [&](const Solved* solved) {
    return try_answer_question(exam, opened.id, {.item = opened.question->id, .letters = "A"}, solved);
  };
  const auto second = solved_elsewhere([&] { answer(first.get()); });
  REQUIRE(second);
  CHECK(show_session(exam, opened.id).answered == 0);

  data::save_item(exam.database(), bank, bank[3]);
  const auto third = solved_elsewhere([&] { answer(second.get()); });
  REQUIRE(third);
  CHECK(answer(third.get()).answered == 1);
  CHECK(answer(nullptr).answered == 1);
}

}  // namespace
}  // namespace ogive::engine
