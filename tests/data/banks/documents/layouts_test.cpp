#include <random>

#include <fmt/format.h>

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("every layout of the same two questions reads alike, with any line end", "[banks][layouts]") {
  for (const char* name : {"answers-at-end.txt", "respondus.txt", "text2qti.txt", "folded.md", "boxes.md", "threads.md",
                           "page.html", "yaml", "script.txt", "dump.json"}) {
    INFO(name);
    const std::string bytes = bank_fixture(std::string("two.") + name);
    check_the_two_questions(read_text(bytes));
    check_the_two_questions(read_text(replaced(bytes, "\n", "\r\n")));
    check_the_two_questions(read_text(replaced(bytes, "\n", "\r")));
    CHECK(read_text(bytes).reading.problems.warnings().empty());
  }
}

TEST_CASE("feedback in Respondus and text2qti goes with its option", "[banks][layouts]") {
  for (const char* name : {"two.respondus.txt", "two.text2qti.txt"}) {
    CHECK(read_text(bank_fixture(name)).item(0).options[0].explanation.source == "That is a desert.");
  }
}

TEST_CASE("any mix of numbering, lettering and key gives the same questions", "[banks][layouts][property]") {
  const Texts openers{"", "{}. ", "{}) ", "Q{}. ", "Question {}: ", "Question #{}\n", "QUESTION {}\n\n"};
  const Texts letters{"{0}. ", "{0}) ", "({1}) ", "{1}) ", "{1}. ", "{0}: ", "  {0}. "};
  const Texts keys{"Answer: {}", "Correct Answer: {}", "\nAns: {}", "The correct answer is {}.", "Antwort: {}"};
  std::mt19937 random(12);
  const auto any = [&](const Texts& forms) { return forms[random() % forms.size()]; };
  for (int round = 0; round < 200; ++round) {
    const std::string opener = any(openers);
    const std::string letter = any(letters);
    const std::string key = any(keys);
    const std::string gap = any({"\n", "\n\n"});
    const auto question = [&](int number, const char* stem, const Texts& options, const char* answer) {
      std::string text = fmt::format(fmt::runtime(opener), number) + stem + gap;
      for (std::size_t option = 0; option < options.size(); ++option) {
        text += fmt::format(fmt::runtime(letter), "ABC"[option], "abc"[option]) + options[option] + gap;
      }
      return fmt::format("{}{}\n{}", text, fmt::format(fmt::runtime(key), answer), gap);
    };
    const std::string bank = question(1, "Which is a river?", {"Gobi", "Nile", "Alps"}, "B") +
                             question(2, "Which are seas?", {"Baltic", "Andes", "Caspian"}, "A, C");
    INFO(bank);
    check_the_two_questions(read_text(bank));
  }
}

TEST_CASE("options on one line, and a grid of answers, are taken apart", "[banks][layouts]") {
  check_the_two_questions(read_text(
      "1. Which is a river? (a) Gobi (b) Nile (c) Alps\n2. Which are seas?\n(a) Baltic (b) Andes (c) Caspian\n"
      "\nAnswer key\n1. B  2. AC\n"));
}

TEST_CASE("questions may be bullets with their options nested inside", "[banks][layouts]") {
  check_the_two_questions(
      read_text("- Which is a river?\n\t- [ ] Gobi\n\t- [x] Nile\n\t- [ ] Alps\n"
                "- Which are seas?\n\t- [x] Baltic\n\t- [ ] Andes\n\t- [x] Caspian\n"));
}

TEST_CASE("a results page gives its unlettered options, and not the learner's own choice", "[banks][layouts]") {
  const BankRead read = read_text(
      "Question 1\nIncorrect\nWhich is a river?\n\nYour answer is incorrect\nGobi\n\nCorrect answer\nNile\n\nAlps\n\n"
      "Overall explanation\nDomain\nRivers\nQuestion 2\nSkipped\nWhich are seas?\n\nCorrect selection\nBaltic\n\n"
      "Explanation\nIt is salty.\nAndes\n\nExplanation\nThey are hills.\nCorrect selection\nCaspian\n\nExplanation\n"
      "It is large.\nOverall explanation\n");
  check_the_two_questions(read);
  CHECK(Texts{read.item(0).domain, read.item(1).options[1].explanation.source} == Texts{"Rivers", "They are hills."});
}

TEST_CASE("a collector's banners, copied options and tally stay out of the question", "[banks][layouts]") {
  const BankRead read = read_text(
      "══════════\nQUESTION #1  Exam GEO-100 topic 1 question 7 discussion\n══════════\nQuestion:\n"
      "Which is a river? A. Gobi B. Nile C. Alps Show Suggested Answer\n\nOptions:\n  A. Gobi\n  B. Nile\n  C. Alps\n\n"
      "Community Votes:\n  A → 4 vote(s)\n  B → 6 vote(s)\n  C → 1 vote(s)\n\nMost Accepted Answer:\n  B. Nile\n");
  CHECK(Texts{read.item(0).id, read.item(0).text.source, read.key(0), read.votes(0)} ==
        Texts{"geo-100-topic-1-question-7", "Which is a river?", "B", "A: 4, B: 6, C: 1"});
  CHECK(read.options(0) == Texts{"Gobi", "Nile", "Alps"});
}

TEST_CASE("the header of a printed page is left out wherever it falls", "[banks][layouts]") {
  std::string bank;
  for (std::size_t number = 1; number <= 12; ++number) {
    Texts lines{fmt::format("QUESTION {}", number), fmt::format("Is {} even?", number), "A. Yes", "B. No", "Answer: A"};
    lines[number % 4 + 1] += fmt::format("\n\nGeography practice exam\nexample.org\n{}", number);
    bank += fmt::format("{}\n\n", fmt::join(lines, "\n"));
  }
  const BankRead read = read_text(bank);
  REQUIRE(read.questions.size() == 12);
  for (std::size_t index = 0; index < 12; ++index) {
    CHECK(read.item(index).text.source + read.item(index).explanation.source == fmt::format("Is {} even?", index + 1));
    CHECK(read.options(index) == Texts{"Yes", "No"});
  }
  CHECK(read.reading.problems.warnings().size() == 1);
}

TEST_CASE("a question with a typed answer does not swallow the next", "[banks][layouts]") {
  for (const char* typed : {"2. Name a sea.\n* Baltic\n* Red\n", "2. What is 1 + 1?\n= 2\n",
                            "Type: F\n2. Name a sea.\na. Baltic\nb. Red\n"}) {
    INFO(typed);
    const BankRead read = read_text("1. Is ice cold?\n*a) Yes\nb) No\n\n" + std::string(typed) +
                                    "\n3. Water is wet.\n*a) True\nb) False\n");
    REQUIRE(read.questions.size() == 3);
    CHECK(read.item(1).parts.size() == 1);
    CHECK(read.item(2).text.source == "Water is wet.");
  }
}

TEST_CASE("an essay is skipped, and does not swallow the next question", "[banks][layouts]") {
  for (const char* other : {"2. Describe a sea.\n____\n", "Type: E\n2. Describe a sea.\n", "1. Describe a sea.\n"}) {
    INFO(other);
    const BankRead read = read_text("1. Is ice cold?\n*a) Yes\nb) No\n\n" + std::string(other) +
                                    "\n3. Water is wet.\n*a) True\nb) False\n");
    REQUIRE(read.questions.size() == 2);
    CHECK(read.item(1).text.source == "Water is wet.");
    CHECK(read.reading.problems.skipped().size() + read.reading.problems.warnings().size() == 1);
  }
}

TEST_CASE("what text2qti comments out or directs is no question and no explanation", "[banks][layouts]") {
  check_the_two_questions(read_text(
      replaced(
          bank_fixture("two.text2qti.txt"), "2.  Which are seas?",
          "% To be checked.\nCOMMENT\n2.  Old?\n*a) Yes\nb)  No\nEND_COMMENT\n\nGROUP\npick: 1\n2.  Which are seas?") +
      "END_GROUP\n"));
}

TEST_CASE("signs and numbers that belong to a text stay in it", "[banks][layouts]") {
  const BankRead read = read_text(
      "10 - 3 is what?\nA. int\nB. int *\nANSWER: B\n\nA ticket reads:\nComments: it is slow\nWhich group?\nA. A\nB. "
      "B\nC. AB\nANSWER: AB\n\n"
      "1. What do you do?\nA. 1. Dig.\n2. Fill.\nB. 1. Fill.\n2. Dig.\nANSWER: A\n");
  REQUIRE(read.questions.size() == 3);
  CHECK(Texts{read.item(0).text.source, read.options(0)[1]} == Texts{"10 - 3 is what?", "int *"});
  CHECK(Texts{read.item(1).text.source, read.key(1)} ==
        Texts{"A ticket reads:\nComments: it is slow\nWhich group?", "C"});
  CHECK(read.options(2) == Texts{"1. Dig.\n2. Fill.", "1. Fill.\n2. Dig."});
  CHECK(read_text("- question: Which?\n  options:\n    - Accept: text\n    - Host: text\n  answer: B\n").options(0) ==
        Texts{"Accept: text", "Host: text"});
  CHECK(read_text(
            R"json({"question": "What does print('<p>x</p>') give?", "options": ["<p>x</p>", "x"], "answer": "A"})json")
            .options(0) == Texts{"<p>x</p>", "x"});
}

TEST_CASE("bullets are options of every numbered question that has a key", "[banks][layouts]") {
  check_the_two_questions(
      read_text("1. Which is a river?\n- Gobi\n- Nile\n- Alps\nAnswer: Nile\n\n"
                "2. Which are seas?\n- Baltic\n- Andes\n- Caspian\nAnswer: Baltic, Caspian\n"));
}

TEST_CASE("steps in a stem and lists in an explanation are no questions", "[banks][layouts]") {
  const BankRead read = read_text(
      "1. You do this:\n1. Boil water.\n2. Add salt.\nWhat comes next?\nA. Pasta\nB. Ice\nAnswer: A\n"
      "Explanation: in turn,\nA. Pasta needs hot water.\nB. Ice cools it.\n\n2. Is salt sweet?\nA. Yes\nB. No\nAnswer: "
      "B\n");
  REQUIRE(read.questions.size() == 2);
  CHECK(read.item(0).text.source == "You do this:\n1. Boil water.\n2. Add salt.\nWhat comes next?");
  CHECK(read.item(0).explanation.source == "in turn,\nA. Pasta needs hot water.\nB. Ice cools it.");
}

TEST_CASE("options in two columns, a part's title and a test bank's codes are told apart", "[banks][layouts]") {
  const BankRead read = read_text(
      "1. Which is dry?\nA. sea    C. sand\nB. lake\tD. rain\nANS: C\tPTS: 1\n\nPart II: Rivers\n2. Which is wet?\nA. "
      "sea   C. ash\nB. sand\nANS: A\n\n"
      "Use this text for question 3. The Nile flows north.\n\n3. Which way?\nA. North\nB. South\nANS: A\n");
  CHECK(read.options(0) == Texts{"sea", "lake", "sand", "rain"});
  CHECK(read.options(1) == Texts{"sea", "sand", "ash"});
  CHECK(Texts{read.item(0).explanation.source, read.item(1).explanation.source, read.item(1).domain} ==
        Texts{"", "", "Part II: Rivers"});
  CHECK(read.item(2).text.source == "Use this text for question 3. The Nile flows north.\n\nWhich way?");
}

TEST_CASE("front matter may be TOML", "[banks][layouts]") {
  CHECK(read_text("+++\ntitle = \"Question 1\"\nquestion = \"Is a = b?\"\n+++\n\n- [ ] Yes\n- [x] No\n")
            .item(0)
            .text.source == "Is a = b?");
}

TEST_CASE("what styles and classes say of a text is kept, and what they hide is not", "[banks][layouts]") {
  const auto stem = [](const std::string& html) {
    return read_text("[html]" + replaced(html, ":", "\\:") + "{T}").item(0).text.source;
  };
  CHECK(stem("10<span style\\='vertical-align:0.4em'>2</span>") == "10²");
  CHECK(stem("Sky?<span style\\='display: none'> It is blue.</span>") == "Sky?");
  CHECK(stem("Say: <span class\\='qti-underline'>ran</span>") == "Say: <u>ran</u>");
  CHECK(stem("Say: <lang lang\\='de'>Eins</lang><lang lang\\='en'>One</lang>") == "Say: One");
  CHECK(stem("Say:<ol class\\='qti-list-style-type-upper-roman'><li>x</li></ol>").ends_with("I. x"));
}

TEST_CASE("a passage belongs to the questions that it names, and no other", "[banks][layouts]") {
  const BankRead read = read_text(
      "Questions 1 and 2 refer to this text.\nThe Nile flows north.\n\n1. Which way?\nA. North\nB. South\nAnswer: A\n\n"
      "2. Which river?\nA. Volga\nB. Nile\nAnswer: B\n\n3. Is ice cold?\nA. Yes\nB. No\nAnswer: A\n");
  REQUIRE(read.questions.size() == 3);
  REQUIRE(read.questions[1].passage);
  CHECK(Texts{read.questions[1].passage->text.source, read.item(1).text.source} ==
        Texts{"The Nile flows north.", "Which river?"});
  CHECK(read.item(2).passage.empty());
  CHECK(read.item(2).text.source == "Is ice cold?");
}

TEST_CASE("a thread is no answer to an earlier question with its number", "[banks][layouts]") {
  const BankRead read = read_text(
      "## Exam GEO-100 topic 3 question 4 discussion\n\nHOTSPOT\n-\nDrag each river to its sea.\n\n"
      "Comments: heron 1 year ago The given answer is right upvoted 2 times\n---\n\n" +
      bank_fixture("two.threads.md"));
  REQUIRE(read.questions.size() == 2);
  CHECK(Texts{read.item(0).id, read.item(0).domain} == Texts{"geo-100-topic-1-question-4", ""});
  CHECK(read.reading.problems.skipped().size() == 1);
}

}  // namespace ogive::tests
