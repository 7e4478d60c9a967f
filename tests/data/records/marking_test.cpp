#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/records/wrong_answers.hpp"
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
  Bank bank;
  bank.put(1, {.id = "bare"});
  bank.put(2, {.id = "keyed", .key = letters("A")});
  CHECK(bank.outcome_today({.item = 0, .outcome = Outcome::right, .answer = letters("B")}) == Outcome::right);
  CHECK(bank.outcome_today({.item = 1, .outcome = Outcome::right, .answer = letters("B")}) == Outcome::wrong);
}

TEST_CASE("with part marks each option of the key earns one, and ticking too many costs", "[data][marking]") {
  const Item item{.key = letters("ACD")};
  const auto [answer, score] = GENERATE(table<const char*, int>(
      {{"ACD", 3}, {"AC", 2}, {"ABC", 2}, {"ABCD", 2}, {"ABCDE", 1}, {"A", 1}, {"BE", 0}, {"ABEF", 0}}));
  CHECK(score_of(mark(item, letters(answer), {}, MultiSelect::part_marks).value(), 3) == score);
}

TEST_CASE("a typed text is right whatever its case, spacing and quotes, but not its accents", "[data][marking]") {
  Item item{.parts = {{.accepted = {{"Côte d'Ivoire"}, {"10³"}, {"SELECT *"}, {.answer = "a*z", .wildcard = true}}}}};
  for (const char* answer : {"  CÔTE  d’ivoire ", "Co\u0302te\u00a0d'Ivoire", "10³", "select *", "az", "a to z"}) {
    CHECK(mark(item, {}, answer) == Outcome::right);
  }
  for (const char* answer : {"Cote d'Ivoire", "103", "SELECT x", "a", "za", "a | z x"}) {
    CHECK(mark(item, {}, answer) == Outcome::wrong);
  }
  item.parts[0].match_case = true;
  CHECK(mark(item, {}, "select *") == Outcome::wrong);
}

TEST_CASE("a typed number is read as people write it", "[data][marking]") {
  using Numbers = std::vector<double>;
  const auto [text, numbers] = GENERATE(table<const char*, Numbers>({{"3.5", {3.5}},
                                                                     {"3,5", {3.5}},
                                                                     {"−2", {-2}},
                                                                     {"+.5", {0.5}},
                                                                     {"1,500", {1500, 1.5}},
                                                                     {"0,125", {0.125}},
                                                                     {"1.500", {1.5}},
                                                                     {"1 234,5", {1234.5}},
                                                                     {"1.234.567", {1234567}},
                                                                     {"3 / 4", {0.75}},
                                                                     {"2E3", {2000}},
                                                                     {"1/0", {}},
                                                                     {"12 cm", {}},
                                                                     {"1 1/2", {}},
                                                                     {"nan", {}},
                                                                     {"", {}}}));
  CHECK(numbers_meant(text) == numbers);
  const Item item{.parts = {{.kind = PartKind::number, .accepted = {{.answer = "3.14", .tolerance = 0.01}}}}};
  CHECK(mark(item, {}, "3.15") == Outcome::right);
  CHECK(mark(item, {}, "3.1501") == Outcome::wrong);
}

TEST_CASE("parts earn a mark each, and a pick keeps its meaning when the choices move", "[data][marking]") {
  Item item{
      .parts = {{.accepted = {{"a|b"}}}, {.kind = PartKind::pick, .choices = {{"Yes"}, {"No"}}, .accepted = {{"B"}}}}};
  const std::string answer = join_answer(std::vector<std::string>{"a|b", "No"});
  CHECK(mark(item, {}, answer) == Outcome::right);
  CHECK(mark(item, {}, "| No") == outcome_of(1, 2));
  CHECK_FALSE(mark(item, {}, "No"));
  CHECK_FALSE(mark(item, {}, "x | Maybe"));
  item.parts[1] = {.kind = PartKind::pick, .choices = {{"No"}, {"Yes"}}, .accepted = {{"A"}}};
  CHECK(mark(item, {}, answer) == Outcome::right);
  item.part_marks = false;
  CHECK(mark(item, {}, "| No") == Outcome::wrong);
}

TEST_CASE("every wrong answer has the number of the class that describes it", "[data][marking]") {
  const Item item{.options = std::vector<Option>(GENERATE(3, 5, 7)), .key = letters(GENERATE("B", "AC"))};
  const std::vector<WrongAnswerClass> classes = wrong_answers_to(item);
  for (unsigned bits = 1; bits < 1U << item.options.size(); ++bits) {
    Choice answer;
    for (std::size_t option = 0; option < item.options.size(); ++option) {
      answer = (bits >> option & 1U) != 0 ? answer.with(option) : answer;
    }
    const std::optional<std::size_t> number = wrong_answer_number(item, answer);
    REQUIRE(number.has_value() == (answer != item.key));
    if (number) {
      const WrongAnswerClass& found = classes.at(*number);
      CHECK((found.answer.empty() || found.answer == answer));
      CHECK(found.missed == std::popcount(item.key.bits() & ~bits));
    }
  }
}

}  // namespace
}  // namespace ogive::data
