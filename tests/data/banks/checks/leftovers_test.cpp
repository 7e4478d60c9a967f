#include "ogive/data/banks/checks/leftovers.hpp"

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {
namespace {

const std::string kRiver = "Question 1\nWhich is a river?\nA. Gobi\nB. Nile\nC. Alps\n";

/// "7: reason" for each warning, after the check that follows every reader.
std::string warnings_of(const std::string& bytes) {
  BankRead read = read_text(bytes);
  data::account_for(read.questions, read.reading.problems);
  std::string all;
  for (const data::Problem& warning : read.reading.problems.warnings()) {
    all += std::to_string(warning.place.line) + ": " + warning.reason + "\n";
  }
  return all;
}

std::string giveaway(const std::string& stem, const std::string& wrong, const std::string& right) {
  return data::giveaway_in(
      {.text = {stem}, .options = {{.text = {wrong}}, {.text = {right}}}, .key = data::Choice::of(1)});
}

}  // namespace

TEST_CASE("the community's pick serves as a key only where none is given, and says so", "[banks][leftovers]") {
  const std::string votes = "Community vote distribution\nA: 9, B: 2\n";
  CHECK(read_text(kRiver + votes).key(0) == "A");
  CHECK(warnings_of(kRiver + votes) == "1: no key is given, so the community's pick was taken as a provisional key.\n");
  CHECK(read_text(kRiver + "Answer: B\n" + votes).key(0) == "B");
  CHECK(warnings_of(kRiver + "Answer: B\n" + votes).empty());
  CHECK(refusal_says(kRiver + "Community vote distribution\nA: 2, B: 2\n", "has no key"));
}

TEST_CASE("a tally that was not read is named with its line", "[banks][leftovers]") {
  CHECK_THAT(warnings_of(kRiver + "Answer: B\nCommunity vote distribution: 70% went for the second\n"),
             Catch::Matchers::StartsWith("1: the votes \"70% went for the second\" could not be read"));
}

TEST_CASE("a question that was read as part of another is reported", "[banks][leftovers]") {
  const std::string bank = kRiver + "Answer: B\nExplanation: It is.\nName a sea.\nBaltic / Andes\nAnswer: A\n";
  CHECK_THAT(warnings_of(bank), Catch::Matchers::StartsWith("10: a question may have been missed: \"Answer: A\""));
  CHECK(warnings_of(kRiver + "Answer: B\nwren 1 year ago\nNo.\nSurely not.\nAnswer: A\n").empty());
}

TEST_CASE("an answer without a question, and an unknown member, are reported", "[banks][leftovers]") {
  CHECK_THAT(warnings_of(bank_fixture("two.answers-at-end.txt") + "3. c\n"),
             Catch::Matchers::StartsWith("17: \"3. c\" looks like the key of a question that was not found."));
  CHECK(warnings_of(R"({"question": "Q?", "options": ["x", "y"], "key": "B", "crowd": {"x": 3}})") ==
        "1: the member \"crowd\" was not read, here or below.\n");
  CHECK(warnings_of(R"json({"question": "Q?", "options": ["x", "y"], "key": "B", "notes": "B (70 votes)"})json") ==
        "1: the member \"notes\" was not read, here or below.\n");
}

TEST_CASE("a tally in an option is read, and a column of N/A is no option", "[banks][leftovers]") {
  BankRead read = read_text(
      R"({"question": "Q?", "options": ["x", "y Community vote distribution B (80%) A (20%) "], "answer": "B"})");
  CHECK(read.options(0) == Texts{"x", "y"});
  CHECK(read.votes(0) == "A: 2, B: 8");

  const std::string padded = R"({"question": "Q?", "options": ["x", "y", "N/A"], "answer": "B"})"
                             "\n";
  for (const std::size_t questions : {1U, 10U}) {
    read = read_text(repeated(padded, questions));
    data::account_for(read.questions, read.reading.problems);
    CHECK(read.options(0).size() == (questions == 1 ? 3 : 2));
  }
}

TEST_CASE("a file of questions of which none is understood is refused at the first", "[banks][leftovers]") {
  CHECK(refusal_says("My notes\n\n1. Which is a river?\nThe Nile.\n\n2. Which is a sea?\nThe Baltic.\n", "line 3"));
}

TEST_CASE("a bank of which little was understood says so", "[banks][leftovers]") {
  std::string bank = kRiver + "Answer: B\n";
  for (const char* number : {"2", "3", "4", "5", "6"}) {
    bank.append("Question ").append(number).append("\nWhich is a sea?\nBaltic / Andes\n");
  }
  CHECK_THAT(warnings_of(bank), Catch::Matchers::StartsWith("7: only 1 of 6 questions were understood"));
}

TEST_CASE("a flaw among nine sound questions is only skipped, and among fewer stops the import", "[banks][leftovers]") {
  const auto bank = [](int sound) {
    std::string text = kRiver + "Answer: E\n";
    for (int number = 2; number <= sound + 1; ++number) {
      const std::string digits = std::to_string(number);
      text.append("Question ")
          .append(digits)
          .append("\nIs ")
          .append(digits)
          .append(" even?\nA. Yes\nB. No\nAnswer: A\n");
    }
    return text;
  };
  CHECK(read_text(bank(9)).reading.problems.skipped().size() == 1);
  CHECK(refusal_says(bank(8), "has the key E"));
}

TEST_CASE("a text gives away its key only if it shows the right one", "[banks][leftovers]") {
  CHECK(giveaway("Which? Suggested Answer: B", "x", "y") == "its stem says \"Suggested Answer: B\"");
  CHECK(giveaway("Which?", "x", "y ✓") == "only the right option is marked");
  CHECK(giveaway("Which? (B)", "x", "y") == "its stem ends with the letters B");
  CHECK(giveaway("맞습니다. Answer: B", "x", "y") == "its stem says \"Answer: B\"");
  CHECK(giveaway("Which?", "x ✓", "y ✓").empty());
  CHECK(giveaway("A pupil wrote Answer: A. What is it?", "x", "y").empty());
  CHECK(giveaway("The answer is B cells. What was asked?", "x", "y").empty());
}

TEST_CASE("a stem that asks for more answers than its key has is reported, in any case", "[banks][leftovers]") {
  const auto warnings = [](const std::string& stem) {
    return warnings_of("1. " + stem + "\nA. Gobi\nB. Nile\nAnswer: B\n");
  };
  for (const char* stem :
       {"Which? (CHOOSE TWO)", "Which? (Choose two.)", "Which? (select 2)", "Which? Select two answers."}) {
    CHECK_THAT(warnings(stem), Catch::Matchers::EndsWith("asks for 2 answers, but its key is B.\n"));
  }
  CHECK(warnings("Where would you choose 2 camels?").empty());
}

}  // namespace ogive::tests
