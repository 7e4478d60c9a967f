#include <fmt/format.h>

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("votes are found in a script, a member and comments", "[banks][layouts]") {
  CHECK(read_text(bank_fixture("two.page.html")).votes(0) == "A: 3, B: 12");
  CHECK(read_text(bank_fixture("two.dump.json")).votes(0) == "A: 3, B: 12");
  CHECK(read_text(bank_fixture("two.threads.md")).votes(0) == "A: 1, B: 1");
}

TEST_CASE("a key may have no label, or one that is in no table", "[banks][layouts]") {
  for (const char* form : {"{}", "✅ {}", "→ {}", "Adopted answer: {}", "\n{} is correct because it is."}) {
    INFO(form);
    const BankRead read =
        read_text("Q: Which is a river?\na.Gobi\nb.Nile\nc.Alps\n" + fmt::format(fmt::runtime(form), "B") +
                  "\n\nQ: Is ice hot?\na.Yes\nb.No\n" + fmt::format(fmt::runtime(form), "B") + "\n");
    REQUIRE(read.questions.size() == 2);
    CHECK(Texts{read.item(0).text.source, read.key(0), read.key(1)} == Texts{"Which is a river?", "B", "B"});
    CHECK(read.options(0) == Texts{"Gobi", "Nile", "Alps"});
  }
}

TEST_CASE("a title, a key and a tally may be run together", "[banks][layouts]") {
  const BankRead read = read_text(
      "Topic 1 - Exam A\nQuestion #1Topic 1\nYou need a river.\nSolution: You dig a ditch.\nDoes this meet the goal?\n"
      "A. Yes\nB. No\nCorrect Answer:\nB Community vote distribution B (90%) A (10%)\n");
  CHECK(Texts{read.item(0).text.source, read.key(0), read.votes(0)} ==
        Texts{"You need a river.\nSolution: You dig a ditch.\nDoes this meet the goal?", "B", "A: 1, B: 9"});
}

TEST_CASE("a key of several options is read whole, or not at all", "[banks][layouts]") {
  const std::string question = "## 1. Which are seas?\n\nA. Baltic\nB. Andes\nC. Caspian\nD. Gobi\n\n";
  for (const char* key : {"Answer: A - Baltic, C - Caspian", "Answer:\nA. Baltic - cold\nC. Caspian - large",
                          "Answer: ~~B~~ AC", "Answer:\n- Caspian\n- Baltic", "> A\n\n> C", "> Baltic\n\n> Caspian"}) {
    INFO(key);
    CHECK(read_text(question + key + "\n").key(0) == "AC");
  }
  CHECK(refusal_says(question + "Answer:\n- Baltic\n- Kaspian\n", "\"Kaspian\", which names no option"));
  CHECK(read_text(question + "Answer:\n**A. The Baltic Sea**\n**C. Caspian**\n").key(0) == "AC");
  CHECK(refusal_says(question + "Answer:\n1. Baltic\n2. Caspian\n", "names no option"));
  CHECK(refusal_says(question + "Answer: A. Andes\n", "both as A and as B"));
  CHECK(refusal_says(question + "Answer: B or C\n", "both as B and as C"));
}

TEST_CASE("answers go to the part whose heading they repeat", "[banks][layouts]") {
  check_the_two_questions(
      read_text("## Rivers\n\n1. Which is a river?\n   a. Gobi\n   b. Nile\n   c. Alps\n\n## Seas\n\n1. Which are "
                "seas?\n   a. Baltic\n"
                "   b. Andes\n   c. Caspian\n\n## Answers\n\n### Seas\n1. a, c\n\n### Rivers\n1. b\n"));
}

TEST_CASE("votes may stand beside the options, in a table or under any label", "[banks][layouts]") {
  const std::string plain = "## Question 1\nWhich is a river?\n\nA. Gobi\nB. Nile\n\nAnswer: B\n\n";
  for (
      const std::string& bank :
      {replaced(replaced(plain, "Gobi", "Gobi (20%)"), "Nile", "Nile (80%)"), plain + "Poll: A 2, B 8\n",
       plain + "| Option | Votes |\n|---|---|\n| A | 2 |\n| B | 8 |\n",
       std::string(
           R"({"question": "Q?", "options": [{"text": "Gobi", "percent": 20}, {"text": "Nile", "percent": 80}], "answer": "B"})")}) {
    INFO(bank);
    const BankRead read = read_text(bank);
    CHECK(Texts{read.options(0)[1], read.votes(0), read.item(0).explanation.source} == Texts{"Nile", "A: 2, B: 8", ""});
  }
}

TEST_CASE("a radio pool gives each key beside the question's code", "[banks][layouts]") {
  const BankRead read = read_text(
      "T1A01 (B) [97.1]\nWhen was it sent?\nA. 2 hours ago\nB. 3 days ago\n~~\n\n"
      "T1A02 (A)\nWhich is a band?\nA. 2 m\nB. 2 kg\n~~\n");
  REQUIRE(read.questions.size() == 2);
  CHECK(Texts{read.item(0).text.source, read.key(0), read.key(1)} == Texts{"When was it sent?", "B", "A"});
  CHECK(read.options(0) == Texts{"2 hours ago", "3 days ago"});
  CHECK(read.options(1) == Texts{"2 m", "2 kg"});
}

TEST_CASE("a key that only bold type shows is taken, hidden and reported", "[banks][layouts]") {
  const BankRead read = read_text(
      "### 1. Which is a river?\n\nA. Gobi\n**B. Nile**\nC. Alps\n\n"
      "### 2. Which are seas?\n\n**A. Baltic**\nB. Andes\n**C. Caspian**\n");
  check_the_two_questions(read);
  CHECK(read.reading.problems.warnings().at(0).reason == "no key is stated, so it was taken from bold type.");
}

}  // namespace ogive::tests
