#include "ogive/engine/exam/assembler.hpp"

#include <set>

#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

using data::ItemIndex;
using data::StopReason;

const Objective kHardestFirst{
    .merit = [](const Progress&) { return Merit{.of = [](ItemIndex item) { return item; }}; }};

Constraints of_length(int length) {
  return {.stopping = {.min_length = length, .max_length = length}, .shares = {0.5, 0.5}};
}

std::set<ItemIndex> assembled(const data::Bank& bank, const Constraints& constraints) {
  const ItemPool pool(tests::evenly_calibrated(bank));
  std::set<ItemIndex> items;
  for (const Ask question : Assembler(pool, constraints, kHardestFirst, 1).ask_all()) {
    CHECK(items.insert(question.item).second);
  }
  return items;
}

TEST_CASE("an assembler takes the best questions that its constraints allow", "[engine][exam]") {
  using Set = std::set<ItemIndex>;
  data::Bank bank = tests::simulated_bank(10);
  Constraints constraints = of_length(4);
  CHECK(assembled(bank, constraints) == Set{6, 7, 8, 9});

  SECTION("shares") {
    constraints.shares = {0.75, 0.25};
    CHECK(assembled(bank, constraints) == Set{4, 6, 8, 9});
  }
  SECTION("barred questions") {
    constraints.barred = {9};
    CHECK(assembled(bank, constraints) == Set{5, 6, 7, 8});
  }
  SECTION("variants") {
    for (const ItemIndex item : {7U, 9U}) {
      tests::edit(bank, item, [](data::Item& variant) { variant.variant_group = "pair"; });
    }
    CHECK(assembled(bank, constraints) == Set{5, 6, 8, 9});
  }
  SECTION("only shares that bind outrank a fresh question") {
    constraints.wear = {0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    CHECK(assembled(bank, constraints) == Set{2, 4, 6, 8});
    constraints.shares_bind = true;
    CHECK(assembled(bank, constraints) == Set{6, 7, 8, 9});
  }
  SECTION("a held question comes last, and only where it is allowed") {
    tests::edit(bank, 9, [](data::Item& held) { held.status = data::ItemStatus::held; });
    CHECK(assembled(bank, of_length(10)).size() == 9);
    constraints.allows_held = true;
    CHECK(assembled(bank, constraints) == Set{5, 6, 7, 8});
    constraints.stopping.max_length = 10;
    CHECK(assembled(bank, constraints).size() == 10);
  }
  SECTION("an exposure cap") {
    constraints.exposure = {.sessions = 10.0, .count = [](ItemIndex item) { return item == 8 ? 5.0 : 0.0; }};
    constraints.max_exposure = 0.5;
    CHECK(assembled(bank, constraints) == Set{4, 6, 7, 9});
  }
  SECTION("reviews take every other place, on top of the shares") {
    constraints.reviews = {0, 2, 4};
    CHECK(assembled(bank, constraints) == Set{0, 2, 8, 9});
  }
}

TEST_CASE("pilots come on top of the length and leave the ability alone", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(20)));
  Constraints constraints = of_length(4);
  constraints.pilots = 2;
  Assembler assembler(pool, constraints, kHardestFirst, 1);
  const std::vector<Ask> questions = assembler.ask_all();
  for (const Ask question : questions) {
    assembler.mark(question, {question.item, true});
  }
  CHECK(questions.size() == 6);
  CHECK(assembler.ability().responses().size() == 4);
}

TEST_CASE("a session stops at its target, but not before its minimum length", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(4)));
  const irt::Posterior prior(pool.curves);  // Its standard error is 1.
  Stopping stopping{.min_length = 2, .max_length = 5, .precision = 1.1};
  CHECK_FALSE(stopping.reason(1, pool, prior));
  CHECK(stopping.reason(2, pool, prior) == StopReason::precision);
  stopping.precision = 0.9;
  CHECK_FALSE(stopping.reason(4, pool, prior));
  CHECK(stopping.reason(5, pool, prior) == StopReason::length);
  stopping.chance_of_passing = [](auto) { return 0.04; };
  stopping.confidence = 0.95;
  CHECK(stopping.reason(2, pool, prior) == StopReason::decision);
  stopping.confidence = 0.97;
  CHECK_FALSE(stopping.reason(2, pool, prior));

  Assembler assembler(pool, of_length(5), kHardestFirst, 1);
  CHECK(assembler.ask_all().size() == 4);
  CHECK(std::get<StopReason>(assembler.next()) == StopReason::pool_exhausted);
}

}  // namespace
}  // namespace ogive::engine
