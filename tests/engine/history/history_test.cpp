#include "ogive/engine/history/history.hpp"

#include "ogive/engine/learners/sittings.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

using data::Choice;
using data::Outcome;
using enum Label;

std::vector<Label> labels_of(const History& history) {
  std::vector<Label> labels(history.attempts.size());
  std::ranges::transform(history.attempts, labels.begin(), &Attempt::label);
  return labels;
}

TEST_CASE("a history is in the order of time only if every response has one", "[engine][history]") {
  const data::Bank bank = tests::simulated_bank(3);
  std::vector<data::Response> responses{{.item = 0, .time = 200}, {.item = 1, .time = 100}};
  CHECK(label_history(bank, responses).attempts.front().item == 1);
  responses.push_back({.item = 2});
  CHECK(label_history(bank, responses).attempts.front().item == 0);
}

TEST_CASE("a history is marked with today's key where the choice is known", "[engine][history]") {
  const History history =
      label_history(tests::simulated_bank(3), {{.item = 0, .outcome = Outcome::wrong, .answer = Choice::of(0)},
                                               {.item = 1, .outcome = Outcome::right, .answer = Choice::of(1)},
                                               {.item = 2, .outcome = Outcome::right}});
  CHECK(history.attempts[0].is_right());
  CHECK_FALSE(history.attempts[1].is_right());
  CHECK(history.attempts[2].is_right());
}

TEST_CASE("each answer gets the first label that applies", "[engine][history]") {
  data::Bank bank = tests::simulated_bank(5);
  for (const data::ItemIndex item : {2U, 3U}) {
    tests::edit(bank, item, [](data::Item& held) { held.status = data::ItemStatus::held; });
  }
  tests::edit(bank, 4, [](data::Item& wordy) { wordy.text.source = std::string(395, 'x'); });
  const History history = label_history(bank, {{.item = 0, .seconds = 2.0F},
                                               {.item = 0, .seconds = 1.0F},
                                               {.item = 1, .seconds = 1.9F},
                                               {.item = 1, .seconds = 30.0F},
                                               {.item = 2},
                                               {.item = 3, .seconds = 1.0F},
                                               {.item = 4, .seconds = 3.9F}});
  CHECK(labels_of(history) == std::vector{first_sight, repeat, too_fast, repeat, disputed, too_fast, too_fast});
  CHECK(std::ranges::count(history.attempts, true, &Attempt::calibrates) == 2);

  const analytics::CountedAnswers counted = counted_answers(history);
  CHECK(counted.answers.size() == 2);  // The first sight, and the repeat that took long enough.
  CHECK(counted.set_aside.repeats == 2);
  CHECK(counted.set_aside.too_fast == 3);
  CHECK(counted.set_aside.disputed == 1);
}

TEST_CASE("an answer after a mock's review showed the key is a repeat", "[engine][history]") {
  const History history = label_history(tests::simulated_bank(4),
                                        {{.item = 0, .time = 99},
                                         {.item = 1, .time = 100, .session = 8},
                                         {.item = 2, .time = 101},
                                         {.item = 3, .time = 102}},
                                        {{.item = 3, .session = 9}, {2, 7, 100}, {1, 7, 100}, {0, 7, 100}});
  CHECK(labels_of(history) == std::vector{first_sight, repeat, repeat, first_sight});
}

TEST_CASE("a new session or a pause of over two hours starts a sitting", "[engine][history]") {
  const analytics::CountedAnswers counted =
      counted_answers(label_history(tests::simulated_bank(4), {{.item = 0, .time = 0},
                                                               {.item = 1, .time = 7200},
                                                               {.item = 2, .time = 14401},
                                                               {.item = 3, .time = 14402, .session = 1}}));
  REQUIRE(counted.sittings.size() == 3);
  CHECK(counted.sittings[0].answers == 2);
  CHECK(counted.sittings[0].time == 7200);
}

}  // namespace
}  // namespace ogive::engine
