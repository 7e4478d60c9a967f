#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {
namespace {

TEST_CASE("a large pool is searched in part, and still gives the questions that a session needs", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(tests::simulated_bank(2002)));
  REQUIRE(pool.is_large());
  Circumstances circumstances;
  circumstances.exposure = {.sessions = 1.0, .count = [](data::ItemIndex) { return 0.0; }};
  const auto next_of = [](Assembler& assembler) { return std::get<Ask>(assembler.next()); };

  SECTION("the most informative one, whose b is nearest the estimate") {
    Assembler assembler = assembler_for(pool, {.select = "mfi", .min_length = 8, .max_length = 8}, circumstances);
    for (int asked = 0; asked < 8; ++asked) {
      const Ask question = next_of(assembler);
      CHECK_THAT(6.0 * question.item / 2001 - 3.0, tests::WithinAbs(assembler.ability().estimate().ability, 0.01));
      assembler.ask(question);
      assembler.mark(question, irt::Response(question.item, asked % 3 != 0));
    }
  }
  SECTION("one within its cap, when the informative ones are all over theirs") {
    circumstances.exposure = {.sessions = 100.0, .count = [](data::ItemIndex item) { return item < 2 ? 0.0 : 100.0; }};
    Assembler assembler = assembler_for(pool, {.min_length = 8, .max_length = 8}, circumstances);
    CHECK(next_of(assembler).item < 2);
  }
  SECTION("the few that a quiz is limited to") {
    const data::SessionRules rules{
        .mode = data::SessionMode::practice, .min_length = 3, .max_length = 3, .items = {5, 900, 1500}};
    std::set<data::ItemIndex> asked;
    for (const Ask question : assembler_for(pool, rules, circumstances).ask_all()) {
      asked.insert(question.item);
    }
    CHECK(asked == std::set<data::ItemIndex>{5, 900, 1500});
  }
}

}  // namespace
}  // namespace ogive::engine
