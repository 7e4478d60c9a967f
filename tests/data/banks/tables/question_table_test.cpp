#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

namespace {

BankRead read_question_csv(const std::string& csv) {
  BankRead read;
  read.questions = data::read_question_table({"bank.csv", csv}, read.reading).questions;
  return read;
}

}  // namespace

TEST_CASE("a table's options lose only the surest labels", "[banks][tables]") {
  const BankRead read =
      read_question_csv("question,A,B,key\nWhich?,A. Gobi,B) Nile,B\nWhen?,A.D.,B.C.,A\nRatio?,A: 1,B: 2,A\n");
  CHECK(read.options(0) == Texts{"Gobi", "Nile"});
  CHECK(read.options(1) == Texts{"A.D.", "B.C."});
  CHECK(read.options(2) == Texts{"A: 1", "B: 2"});
}

TEST_CASE("a row without a key takes the community's pick, unless the votes are tied", "[banks][tables]") {
  const std::string header = "question,A,B,votes_A,votes_B\n";
  const BankRead read = read_question_csv(header + "Which?,Gobi,Nile,2,9\n");
  CHECK(read.key(0) == "B");
  CHECK_THAT(read.reading.problems.warnings().at(0).reason, Catch::Matchers::EndsWith("taken as a provisional key."));
  CHECK_THROWS_AS(read_question_csv(header + "Which?,Gobi,Nile,4,4\n"), data::Error);
}

TEST_CASE("a table that was written is read back with every format", "[banks][tables]") {
  constexpr auto kMarkdown = data::TextFormat::markdown;
  const std::vector<data::Item> items{
      {.id = "q1",
       .text = {"Which is **wet**?", kMarkdown},
       .options = {{{"Gobi"}, {"A *desert*.", kMarkdown}}, {{"*Nile*", kMarkdown}, {"A river."}}},
       .key = data::Choice::of(1),
       .status = data::ItemStatus::held,
       .keeps_order = true}};
  CHECK(read_question_csv(data::write_question_table(items)).items() == items);
}

}  // namespace ogive::tests
