#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("records are read by their shape where their names are unknown", "[banks][layouts][json]") {
  for (const std::string_view fields :
       {R"("auswahl": {"A": "x", "B": "y"}, "answers": ["B"])", R"("options": ["x", "y"], "adoptedAnswer": ["B"])",
        R"("options": ["x", "y"], "answers": {"community": ["A"], "platform": ["B"]})",
        R"("answers": {"A. x": {"correct": false}, "B. y": {"correct": true, "chosen": false}})",
        R"("options": [{"text": {"de": "u", "en": "x"}}, {"text": {"de": "v", "en": "y"}}], "answer": "B")",
        R"("options": ["<code>x</code>", "<code>y</code>"], "answer": "B")"}) {
    INFO(fields);
    const BankRead read = read_text(R"({"question": "Q?", )" + std::string(fields) + "}");
    CHECK(read.options(0) == (fields.find("<code>") == std::string_view::npos ? Texts{"x", "y"} : Texts{"`x`", "`y`"}));
    CHECK(read.key(0) == "B");
  }
}

TEST_CASE("options may stand in a description, and a vote for no option is other", "[banks][layouts][json]") {
  const BankRead read = read_text(R"({"description": "Q?\n\n**A:** x\n\n**B:** y", "answer": "B",
      "stats": [{"voted_answers": "B", "vote_count": 7}, {"voted_answers": "ㅁ", "vote_count": 1}]})");
  CHECK(Texts{read.item(0).text.source, read.key(0), read.votes(0)} == Texts{"Q?", "B", "Other: 1, B: 7"});
  CHECK(read.options(0) == Texts{"x", "y"});
}

TEST_CASE("an empty option does not move the key onto its neighbour", "[banks][layouts][json]") {
  const std::string start = R"({"question": "Q?", "options": {"A": "x", "B": "", "C": "z", "D": "w"}, "answer": )";
  const BankRead read = read_text(start + R"("C"})");
  CHECK(read.options(0) == Texts{"x", "", "z", "w"});
  CHECK(read.key(0) == "C");
  CHECK(refusal_says(start + R"("B"})", "option B has no text"));
  CHECK(refusal_says("Question 1\nWhich is shown?\nA.\nB.\nC.\nAnswer: B\n", "has options without text"));
}

}  // namespace ogive::tests
