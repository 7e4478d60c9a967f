#include <algorithm>
#include <cmath>

#include "ogive/engine/exam/kept_back.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/readiness/standing.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

Circumstances of_learner(Standing standing) { return {.standing = std::make_shared<Standing>(std::move(standing))}; }

std::vector<data::ItemIndex> practised(const ItemPool& pool, const Circumstances& circumstances) {
  std::vector<data::ItemIndex> items;
  for (const Ask question :
       assembler_for(pool, {.mode = data::SessionMode::practice, .max_length = 1000}, circumstances).ask_all()) {
    items.push_back(question.item);
  }
  return items;
}

TEST_CASE("a miss is due at once, and then at growing intervals as its memory fades", "[engine][exam]") {
  const data::Bank bank = tests::simulated_bank(3);
  const Forecaster forecaster(tests::evenly_calibrated(bank));
  std::vector<data::Response> responses{{.item = 1, .time = 0},
                                        {.item = 0, .outcome = data::Outcome::right, .time = 0}};
  const auto due = [&](data::Time now) {
    const History history = label_history(bank, responses);
    return standing_of(analytics::Belief(forecaster.model(), counted_answers(history), now), history, now).reviews;
  };
  CHECK(due(1) == std::vector<data::ItemIndex>{1});
  data::Time day = 0;
  data::Time last_wait = 0;
  for (int review = 0; review < 3; ++review) {
    responses.push_back({.item = 1, .outcome = data::Outcome::right, .time = day * data::kSecondsPerDay + 1});
    data::Time wait = 1;
    while (wait < 400 && due((day + wait) * data::kSecondsPerDay).empty()) {
      ++wait;
    }
    CHECK((wait > last_wait && wait < 400));
    day += last_wait = wait;
  }
}

TEST_CASE("practice aims at seven chances in ten for the ability that it is given", "[engine][exam]") {
  const double ability = GENERATE(-1.0, 1.5);
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(200)));
  const Circumstances circumstances = of_learner({.ability = irt::Normal{.mean = ability, .sd = 0.4}});
  const data::SessionRules rules{.mode = data::SessionMode::practice, .min_length = 5, .max_length = 5};
  std::vector<data::ItemIndex> asked;
  for (const Ask question : assembler_for(pool, rules, circumstances).ask_all()) {
    asked.push_back(question.item);
    CHECK_THAT(irt::probability(pool.curves.items()[question.item], ability), tests::WithinAbs(0.7, 0.07));
  }
  CHECK(suggest_practice(pool, circumstances, 5) == asked);
}

TEST_CASE("suggestions are new questions, then missed ones, and never those last got right", "[engine][exam]") {
  const data::Bank bank = tests::simulated_bank(4);
  const ItemPool pool(tests::evenly_calibrated(bank));
  const History history = label_history(bank, {{.item = 0}, {.item = 1}, {.item = 1, .outcome = data::Outcome::right}});
  Circumstances circumstances = of_learner(meetings_in(history, 4));
  circumstances.unavailable = {2};
  CHECK(suggest_practice(pool, circumstances, 5) == std::vector<data::ItemIndex>{3, 0});
}

TEST_CASE("practice leans toward the domain in which the learner would miss more", "[engine][exam]") {
  // At b = -3 and 3 these leads leave a quarter and three quarters missed, and shares go by the fourth powers.
  const auto lead = [](double b, double missed) { return static_cast<float>(b - irt::logit(missed)); };
  const std::vector<double> shares = practice_shares(ItemPool(tests::evenly_calibrated(tests::simulated_bank(2))), {},
                                                     {.leads = {lead(-3, 0.25), lead(3, 0.75)}});
  CHECK_THAT(shares[1], tests::WithinAbs(81.0 / 82.0, 1e-3));
}

TEST_CASE("practice keeps away from an open mock, and an exam only puts its questions last", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(4)));
  const Circumstances circumstances{.open_mocks = {{.item = 0}, {.item = 1, .shown = false}}};
  CHECK(assembler_for(pool, {.mode = data::SessionMode::practice}, circumstances).questions_left() == 2);
  const std::vector<Ask> mock =
      assembler_for(pool, {.mode = data::SessionMode::mock, .max_length = 4}, circumstances).ask_all();
  CHECK((mock[2].item == 1 && mock[3].item == 0));
}

TEST_CASE("the share that is kept back suits the bank, unless the blueprint states it", "[engine][exam]") {
  const auto [size, share] = GENERATE(std::pair{99, 0.0}, std::pair{200, 0.25}, std::pair{1000, 0.1});
  data::Bank bank = tests::simulated_bank(size);
  CHECK(kept_back_share(ItemPool(tests::evenly_calibrated(bank))) == share);
  bank.blueprint.kept_back = 0.0;
  CHECK(kept_back_from(ItemPool(tests::evenly_calibrated(bank)), 1).empty());
}

TEST_CASE("practice leaves a share of each domain unseen until a mock has used it", "[engine][exam]") {
  data::Bank bank = tests::simulated_bank(40);
  bank.blueprint.kept_back = 0.3;
  const ItemPool pool(tests::evenly_calibrated(bank));
  const std::vector<data::ItemIndex> kept = kept_back_from(pool, 0);
  CHECK(std::ranges::count_if(kept, [](data::ItemIndex item) { return item % 2 == 0; }) == 6);
  CHECK(kept != kept_back_from(pool, 1));
  const std::vector<data::ItemIndex> asked = practised(pool, {});
  CHECK(asked.size() == 28);
  CHECK(std::ranges::find_first_of(asked, kept) == asked.end());
  // Practice may now use that one, and another takes its place.
  const std::vector<data::ItemIndex> later =
      practised(pool, of_learner(meetings_in(label_history(bank, {{.item = kept[0]}}), 40)));
  CHECK((later.size() == 28 && std::ranges::count(later, kept[0]) == 1));
}

TEST_CASE("an adaptive exam starts where the learner stands, but measures them afresh", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(61)));
  Assembler assembler = assembler_for(pool, {.select = "mfi", .max_length = 10},
                                      of_learner({.ability = irt::Normal{.mean = 2.0, .sd = 0.2}}));
  CHECK_THAT(std::get<Ask>(assembler.next()).item, tests::WithinAbs(50, 1));
  CHECK_THAT(assembler.ability().estimate().ability, tests::WithinAbs(0.0, 1e-6));
}

}  // namespace
}  // namespace ogive::engine
