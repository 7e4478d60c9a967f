#include "ogive/data/records/evidence.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {

namespace {

Choice letters(const char* text) { return Choice::parse(text).value(); }

TEST_CASE("only the whole key is right", "[data][marking]") {
  const Item item{.key = letters("AC")};
  CHECK(mark(item, letters("CA")) == Outcome::right);
  for (const char* answer : {"A", "ABC", "B"}) {
    CHECK(mark(item, letters(answer)) == Outcome::wrong);
  }
}

TEST_CASE("without a key or a choice, the outcome of the time stands", "[data][marking]") {
  CHECK_FALSE(mark({}, letters("A")));
  CHECK_FALSE(mark({.key = letters("A")}, {}));
  CHECK(outcome_today({}, {.outcome = Outcome::right, .answer = letters("B")}) == Outcome::right);
  CHECK(outcome_today({.key = letters("A")}, {.outcome = Outcome::right, .answer = letters("B")}) == Outcome::wrong);
}

}  // namespace
}  // namespace ogive::data
