#include <cmath>

#include "ogive/engine/exam/modes.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

TEST_CASE("a miss comes back at growing intervals until it is learned", "[engine][exam]") {
  constexpr data::Time kDay = 86'400;
  data::Bank bank;
  bank.put(1, {.id = "missed"});
  bank.put(2, {.id = "known"});
  std::vector<data::Response> history{{.item = 0, .time = 0}, {.item = 1, .outcome = data::Outcome::right, .time = 0}};
  data::Time now = 0;
  for (const data::Time days : {0, 1, 3, 7, 21}) {
    now += days * kDay;
    CHECK(due_for_review(bank, label_history(bank, history).attempts, now - 1).empty());
    CHECK(due_for_review(bank, label_history(bank, history).attempts, now) == std::vector<data::ItemIndex>{0});
    history.push_back({.item = 0, .outcome = data::Outcome::right, .time = now});
  }
  CHECK(due_for_review(bank, label_history(bank, history).attempts, now + 1000 * kDay).empty());
  history.push_back({.item = 0, .time = now});
  CHECK(due_for_review(bank, label_history(bank, history).attempts, now).size() == 1);
}

TEST_CASE("practice aims at seven chances in ten for the ability that it is given", "[engine][exam]") {
  const double ability = GENERATE(-1.0, 1.5);
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(200)));
  const Circumstances circumstances{.standing = {.ability = {.mean = ability, .sd = 0.4}}};
  const data::SessionRules rules{.mode = data::SessionMode::practice, .min_length = 5, .max_length = 5};
  std::vector<data::ItemIndex> asked;
  for (const Ask question : assembler_for(pool, rules, circumstances).ask_all()) {
    asked.push_back(question.item);
    CHECK_THAT(irt::probability(pool.curves.items()[question.item], ability), tests::WithinAbs(0.7, 0.06));
  }
  CHECK(suggest_practice(pool, circumstances, 5) == asked);
}

TEST_CASE("suggestions are new questions, then missed ones, and never those last got right", "[engine][exam]") {
  const data::Bank bank = tests::simulated_bank(4);
  const ItemPool pool(tests::evenly_calibrated(bank));
  const History history = label_history(bank, {{.item = 0}, {.item = 1}, {.item = 1, .outcome = data::Outcome::right}});
  CHECK(suggest_practice(pool, {.history = history, .unavailable = {2}}, 5) == std::vector<data::ItemIndex>{3, 0});
}

TEST_CASE("practice leans toward the domain with more misses", "[engine][exam]") {
  const data::Bank bank = tests::simulated_bank(8);
  std::vector<data::Response> responses;
  for (data::ItemIndex item = 0; item < 8; ++item) {
    responses.push_back({.item = item, .outcome = data::right_if(item % 2 == 0)});
  }
  // With four imagined answers at the overall half, the shares missed are 1/4 and 3/4, which are squared.
  const std::vector<double> shares =
      practice_shares(ItemPool(tests::evenly_calibrated(bank)), {}, label_history(bank, responses).attempts);
  CHECK_THAT(shares[1], tests::WithinAbs(0.9, 1e-12));
}

TEST_CASE("practice keeps away from an open mock, and an exam only puts its questions last", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(4)));
  const Circumstances circumstances{.history = {.mock_questions = {{.item = 0}, {.item = 1, .key_shown_at = 5}}}};
  CHECK(assembler_for(pool, {.mode = data::SessionMode::practice}, circumstances).questions_left() == 3);
  CHECK(assembler_for(pool, {.mode = data::SessionMode::mock, .max_length = 4}, circumstances).ask_all()[2].item < 2);
}

}  // namespace
}  // namespace ogive::engine
