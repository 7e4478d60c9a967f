#include "ogive/engine/exam/rules.hpp"

#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

using data::SessionMode;

TEST_CASE("each mode has its own usual length and time", "[engine][exam]") {
  data::Bank bank = tests::simulated_bank(4);
  bank.blueprint = {.questions = 40, .minutes = 80.0};
  const data::SessionRules adaptive = resolve_rules({}, bank);
  CHECK(adaptive.min_length == 10);
  CHECK(adaptive.max_length == 30);
  CHECK(adaptive.precision == 0.3);
  CHECK(resolve_rules({.confidence = 0.9}, bank).max_length == 40);
  CHECK(resolve_rules({.mode = SessionMode::mock}, bank).max_length == 40);
  CHECK(resolve_rules({.mode = SessionMode::mock, .length = 8, .pilots = 2}, bank).minutes == 20.0);
  const data::SessionRules practice = resolve_rules({.mode = SessionMode::practice, .domain = "ODD"}, bank);
  CHECK(practice.max_length == 10);
  CHECK_FALSE(practice.minutes);
  CHECK(practice.domain == "odd");
}

TEST_CASE("options that a mode has no use for are refused", "[engine][exam]") {
  CHECK_THROWS_WITH(check_options({.mode = SessionMode::mock, .precision = 0.3}), tests::Mentions("only an adaptive"));
  CHECK_THROWS_WITH(check_options({.domain = "odd"}), tests::Mentions("only practice"));
  CHECK_THROWS_WITH(check_options({.mode = SessionMode::practice, .pilots = 1}), tests::Mentions("no pilots"));
  CHECK_THROWS_WITH(check_options({.mode = SessionMode::mock, .select = data::SelectionRule::mfi}),
                    tests::Mentions("fixed form"));
}

}  // namespace
}  // namespace ogive::engine
