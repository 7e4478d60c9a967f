#include "ogive/engine/session/session.hpp"

#include <set>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/calibration/import_parameters.hpp"
#include "ogive/engine/exam/exposure.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

// What needs a clock that can be set, or hundreds of sessions. The rest is in tests/end_to_end/test_sessions.py.

namespace ogive::engine {
namespace {

using Catch::Matchers::WithinAbs;
using data::SessionMode;

/// Questions whose key is A, from easy to hard, and a real exam of 10 questions in 20 minutes.
struct SessionFixture {
  explicit SessionFixture(int size) {
    workspace.clock = [this] { return now; };
    data::save_blueprint(exam.database(), exam.row(), {.questions = 10, .minutes = 20.0});
    std::vector<KnownItem> known;
    known.reserve(static_cast<std::size_t>(size));
    for (int number = 0; number < size; ++number) {
      known.push_back({add("q" + std::to_string(number)), {.b = 5.0 * number / size - 2.5}});
    }
    adopt_parameters(exam, known, false);
  }

  data::ItemIndex add(const std::string& id) {
    return data::save_item(exam.database(), bank,
                           {.id = id, .options = {{.text = {"yes"}}, {.text = {"no"}}}, .key = data::Choice::of(0)});
  }

  [[nodiscard]] SessionView answer(const SessionView& view, const std::string& letters) const {
    return answer_question(exam, view.id, {.item = view.question->id, .letters = letters});
  }

  /// Answers every question as a learner of this ability would, wherever "yes" is shown, and submits.
  [[nodiscard]] SessionView sit(SessionView view, double ability) const {
    irt::Random random(7);
    while (view.question && view.answered < view.max_length) {
      const double difficulty = exam.calibrated()->calibration.items[*bank.find(view.question->id)]->b;
      const bool right = random.chance(irt::probability({.b = difficulty}, ability));
      view = answer(view, right == (view.question->options.front() == "yes") ? "A" : "B");
    }
    return submit_session(exam, view.id);
  }

  [[nodiscard]] std::size_t stored_responses() const {
    return data::load_stored_responses(exam.database(), bank,
                                       data::require_learner(exam.database(), exam.row(), "ada").row)
        .size();
  }

  data::Time now = 1'000'000;
  Workspace workspace{":memory:", {.create = true}};
  Exam exam = workspace.ensure_exam();
  data::Bank bank{exam.row()};
};

}  // namespace

TEST_CASE("a mock ends at its deadline, with what was answered by then", "[engine][session]") {
  SessionFixture fixture(40);
  SessionView view = start_session(fixture.exam, "ada", {.mode = SessionMode::mock});
  CHECK(view.seconds_left == 1200);
  fixture.now += 1199;
  view = fixture.answer(view, "A");
  CHECK(view.seconds_left == 1);
  CHECK(fixture.stored_responses() == 0);

  fixture.now += 500;
  const SessionView late = fixture.answer(view, "A");
  CHECK(late.too_late);
  CHECK(late.stop_reason == data::StopReason::time);
  CHECK(late.finished_at == late.started_at + 1200);
  CHECK(late.score->right == 1);
  CHECK(late.score->questions == 10);
  CHECK(fixture.stored_responses() == 1);
  CHECK(fixture.answer(view, "A").too_late);
  CHECK(go_to_question(fixture.exam, view.id, 1).done());
}

TEST_CASE("a session that was left to run out is finished by the learner's next call", "[engine][session]") {
  SessionFixture fixture(40);
  (void)fixture.answer(start_session(fixture.exam, "ada", {.mode = SessionMode::mock, .length = 5}), "B");
  fixture.now += 599;
  CHECK_FALSE(list_sessions(fixture.exam, "ada").front().done());
  fixture.now += 1;
  start_session(fixture.exam, "ada");
  CHECK(fixture.stored_responses() == 1);
}

TEST_CASE("every mock has the bank's typical difficulty, and yet a spread", "[engine][session]") {
  SessionFixture fixture(100);
  const auto calibration = fixture.exam.calibrated()->calibration;
  double typical = 0.0;
  for (const auto& parameters : calibration.items) {
    typical += parameters->p_correct / 100;
  }
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    std::multiset<double> shares;
    double mean = 0.0;
    const SessionView view =
        start_session(fixture.exam, std::to_string(seed), {.mode = SessionMode::mock, .seed = seed});
    for (const SheetEntry& entry : view.sheet) {
      mean += *shares.insert(calibration.items[fixture.bank.require(entry.item)]->p_correct) / 10;
    }
    CHECK_THAT(mean, WithinAbs(typical, 0.01));  // Ten drawn at random would have a standard deviation of 0.08.
    CHECK(*shares.rbegin() - *shares.begin() > 0.3);
  }
}

TEST_CASE("a sharp new question does not flood the sessions of an old bank", "[engine][session]") {
  SessionFixture fixture(20);
  int sessions = 0;
  const auto share_showing_new = [&](int count) {
    int shown = 0;
    for (int number = 0; number < count; ++number) {
      const SessionView view = start_session(fixture.exam, std::to_string(++sessions), {.length = 1, .seed = 1});
      shown += view.question->id == "new" ? 1 : 0;
    }
    return static_cast<double>(shown) / count;
  };
  (void)share_showing_new(2000);
  adopt_parameters(fixture.exam, std::vector<KnownItem>{{fixture.add("new"), {.a = 3.0}}}, false);
  (void)share_showing_new(static_cast<int>(kExposureMemory));
  CHECK_THAT(share_showing_new(200), WithinAbs(0.25, 0.02));
}

TEST_CASE("a simulated learner's result follows their ability in every mode", "[engine][session]") {
  SessionFixture fixture(200);
  for (const SessionMode mode : {SessionMode::adaptive, SessionMode::mock, SessionMode::practice}) {
    for (const double ability : {-1.5, 1.5}) {
      const std::string name = std::string(data::name_of(mode)) + std::to_string(ability);
      const SessionOptions options{.mode = mode, .length = 60, .shuffle_options = true, .seed = 1};
      const SessionView view = fixture.sit(start_session(fixture.exam, name, options), ability);
      CHECK(view.answered == 60);
      CHECK(view.stop_reason == data::StopReason::length);
      CHECK_THAT(view.ability->ability, WithinAbs(ability, 3 * view.ability->se));
    }
  }
}

}  // namespace ogive::engine
