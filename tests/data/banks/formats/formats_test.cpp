#include <fmt/core.h>

#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {

TEST_CASE("GIFT gives keys, weights, feedback, categories and tags", "[banks][gift]") {
  const BankRead read = read_text(bank_fixture("bank.gift"));
  REQUIRE(read.questions.size() == 6);
  CHECK(Texts{read.key(0), read.key(1), read.key(2), read.key(3)} == Texts{"B", "B", "AC", "B"});
  CHECK(Texts{read.item(0).id, read.item(0).domain, read.item(0).text.source, read.item(0).explanation.source} ==
        Texts{"tcp-1", "TCP/IP", "Which port does HTTPS use:", "It is the well-known port."});
  CHECK(read.options(0) == Texts{"80", "443", "8443"});
  CHECK(read.item(0).options[0].explanation.source == "That is HTTP, where port=80.");
  CHECK(read.item(0).topics == Texts{"ports", "web"});
  CHECK(read.item(1).text.source == "TCP is a _____ protocol.");
  CHECK(read.item(2).text.source == "Pick the **private** ranges.");
  CHECK(read.item(3).options == std::vector<data::Option>{{{"True"}, {"It does not."}}, {{"False"}, {"Good."}}});
  CHECK(read.item(4).parts.at(0).accepted == std::vector<data::Accepted>{{"TCP"}, {"UDP"}});
  CHECK(read.item(5).kind == data::QuestionKind::number);
  CHECK(read_text("::t::Less &lt;?{a ~=b}").options(0) == Texts{"a", "b"});
  CHECK(read_text("Less &lt;?{~a =b}").item(0).text.source == "Less <?");
  CHECK(refusal_says("Fine?{T}\n\nBroken?{=a ~b\n", "line 3"));
}

TEST_CASE("Markdown task lists keep code, and take no heading or box from inside it", "[banks][markdown]") {
  const BankRead read = read_text(bank_fixture("bank.md"));
  REQUIRE(read.questions.size() == 4);
  CHECK(read.item(0).text.source ==
        "What does `echo $#` print after `set -- a b`?\n\n```sh\n# A comment, not a heading\n- [x] not an option\n```");
  CHECK(read.options(0) == Texts{"> 1", "2*1*1", "git add <file>"});
  CHECK(read.item(0).explanation.source == "See the manual (https://example.org/sh).");
  CHECK(read.options(1) == Texts{"```sh\nfor x in a; do :; done\n```", "```sh\nwhile false; do :; done\n```"});
  CHECK(Texts{read.key(0), read.key(1), read.key(2), read.key(3)} == Texts{"B", "AB", "A", "B"});
  CHECK(Texts{read.item(0).id, read.item(3).id, read.item(3).domain, read.item(3).text.source} ==
        Texts{"shell-q1", "files-q2", "Files", "Which one removes them?"});
  CHECK(read.reading.problems.skipped().size() == 1);
  CHECK(read_text(replaced(bank_fixture("bank.md"), "option\n```", "option")).item(0).id == "shell-q2");
}

TEST_CASE("JSON banks are read in their usual shapes", "[banks][json]") {
  const BankRead read = read_text(bank_fixture("bank.json"));
  REQUIRE(read.questions.size() == 4);
  CHECK(Texts{read.key(0), read.key(1), read.key(2), read.key(3)} == Texts{"A", "AC", "B", "B"});
  CHECK(Texts{read.item(0).id, read.item(1).id, read.item(0).domain, read.item(2).domain, read.votes(0)} ==
        Texts{"007", "8", "Geography", "Mountains", "A: 9, B: 1"});
  CHECK(read.questions[2].place.line == 5);
  CHECK(read_text("```json\n// Exported\n" + bank_fixture("bank.json") + "```\n").items() == read.items());
  for (const std::string_view fields :
       {R"("A": "x", "B": "y", "key": "b")", R"("option1": "x", "option2": "y", "answer": 2)",
        R"("choices": {"text": ["x", "y"], "label": ["1", "2"]}, "answerKey": "2")",
        R"("options": ["A. x", "B. y Most Voted"], "answer": "B")", R"("options": ["x", "y"], "answer_index": 1)",
        R"("correct_answer": "y", "incorrect_answers": ["x"])",
        R"("answers": {"answer_a": "x", "answer_b": "y", "answer_c": null}, "correct_answer": null,
           "correct_answers": {"answer_a_correct": "false", "answer_b_correct": "true", "answer_c_correct": "false"})"}) {
    INFO(fields);
    const BankRead one = read_text(R"({"question": "Q?", )" + std::string(fields) + "}");
    CHECK(one.options(0) == Texts{"x", "y"});
    CHECK(one.key(0) == "B");
  }
}

TEST_CASE("the whole JSON file shows what a key's number means", "[banks][json]") {
  const auto lines = [](std::string_view options, std::string_view first, std::string_view second) {
    const std::string start = R"({"question": "Q?", "options": )" + std::string(options) + R"(, "answer": )";
    return start + std::string(first) + "}\n" + start + std::string(second) + "}\n";
  };
  const std::string_view words = R"(["x", "y", "z"])";
  CHECK(read_text(lines(words, "1", "0")).key(0) == "B");
  CHECK(read_text(lines(words, "1", "3")).key(0) == "A");
  CHECK(read_text(lines("[30, 1, 20]", "1", "30")).key(1) == "A");
  CHECK(read_text(lines(R"(["C", "Go", "Java"])", R"("C")", R"("Go")")).key(0) == "A");
  CHECK(read_text(lines(words, "1", "2")).reading.problems.warnings().size() == 1);
  CHECK(refusal_says(lines(words, "0", "3"), "counts them from 0"));
  CHECK(refusal_says(lines(words, "0", "oops"), "line 2: the JSON is broken"));
  CHECK(refusal_says(lines(words, "0", R"("E")"), "has the key E"));
}

TEST_CASE("the text that a JSON question refers to joins its stem", "[banks][json]") {
  for (const char* name : {"passage", "stimulus", "scenario", "context"}) {
    const BankRead read = read_text(
        fmt::format(R"({{"{}": "You fly.", "statement": "Where to?", "options": ["x", "y"], "keys": ["B"]}})", name));
    CHECK(Texts{read.item(0).text.source, read.key(0)} == Texts{"You fly.\n\nWhere to?", "B"});
  }
}

TEST_CASE("JSON texts are HTML only where a web editor wrapped the stem", "[banks][json]") {
  const std::string options = R"(, "options": ["<p>x</p>", "<div>y &amp; z</div>"], )";
  const BankRead html = read_text(R"({"question": "<p>Which?</p>")" + options + R"("answer": "<p>x</p>"})");
  CHECK(Texts{html.item(0).text.source, html.key(0)} == Texts{"Which?", "A"});
  CHECK(html.options(0) == Texts{"x", "y & z"});
  CHECK(read_text(R"({"question": "Which tag?")" + options + R"("answer": "A"})").options(0)[0] == "<p>x</p>");
  CHECK(read_text(R"({"question": "<p>Which?</p>")" + options + R"("key": "A"})").item(0).text.source ==
        "<p>Which?</p>");
}

TEST_CASE("JSON that holds only votes gives tallies by item", "[banks][json]") {
  for (const char* json :
       {R"([{"item": "bank", "answer": "A", "votes": 3}, {"item": "bank", "answer": "B", "votes": 1}])",
        R"([{"voted_answers": "A", "vote_count": 3}, {"voted_answers": "B", "vote_count": 1}])",
        R"({"bank": [{"voted_answers": "A", "vote_count": 3}, {"voted_answers": "B", "vote_count": 1}]})",
        R"j({"id": "bank", "votes": "A (75%) B (25%)", "total_votes": 4})j",
        R"({"tallies": {"bank": {"A": 3, "B": 1}}})"}) {
    INFO(json);
    const BankRead read = read_text(json);
    CHECK(Texts{read.item(0).id, read.votes(0)} == Texts{"bank", "A: 3, B: 1"});
  }
}

TEST_CASE("Moodle XML gives keys, feedback, tags and images", "[banks][moodle]") {
  const BankRead read = read_text(bank_fixture("moodle.xml"));
  REQUIRE(read.questions.size() == 2);
  CHECK(read.item(0).text.source.starts_with("What is 2¹⁰? ![dot](data:image/png;base64,iVBORw0KGgo"));
  CHECK(read.item(0).text.source.ends_with("ggg==)"));
  CHECK(Texts{read.item(0).id, read.item(0).domain, read.item(0).explanation.source,
              read.item(0).options[0].explanation.source} ==
        Texts{"alg-1", "Algebra", "Double **ten** times.", "Nearly."});
  CHECK(Texts{read.key(0), read.key(1), read.item(1).text.source} == Texts{"B", "AC", "Which are prime and <b?"});
  CHECK(read.reading.problems.skipped().at(0).place.line == 25);
}

TEST_CASE("XML is read in the encoding that it declares", "[banks][moodle]") {
  const std::string xml =
      replaced(replaced(bank_fixture("moodle.xml"), "UTF-8", "windows-1251"), "Nearly.", "\xcd\xe5\xf2");
  CHECK(read_text(xml).item(0).options[0].explanation.source == "Нет");
}

TEST_CASE("a QTI package gives each item once, with its images and without its answers", "[banks][qti]") {
  const BankRead read = read_text(bank_fixture("package.zip"));
  REQUIRE(read.questions.size() == 2);
  CHECK(read.item(0).text.source.starts_with("Which are noble gases?![](data:image/png;base64,"));
  CHECK(Texts{read.key(0), read.item(0).domain, read.item(0).explanation.source,
              read.item(0).options[1].explanation.source} == Texts{"AC", "Chemistry", "Group 18.", "It reacts."});
  CHECK(read.item(1) == read_text(bank_fixture("qti21.xml")).item(0));
  CHECK(read.item(1).text.source == "**Table** *salt*\nis white.\n\nWhat is its formula?");
  CHECK(read.item(1).options == std::vector<data::Option>{{{"H₂O"}, {"That is water."}}, {{"NaCl"}, {""}}});
  CHECK(Texts{read.key(1), read.item(1).explanation.source} == Texts{"B", "Sodium chloride."});
  CHECK(read_text(bank_fixture("qti12.xml")).item(0).text.source == "Which are noble gases? [image: dot.png]");
}

TEST_CASE("a table is left to the table reader, whatever its cells hold", "[banks]") {
  for (const char* table :
       {"id,question,A,B,key\n1,\"Fill {=a ~b}\n- [x] a\n- [ ] b\",x,y,A\n",
        "Pergunta;A;B;Resposta\nO que dá ${#x} em f{=y ~z};x;y;A\n", "[Exported] bank\nid,text\n", ""}) {
    data::Reading reading;
    CHECK_FALSE(data::read_bank({"bank", table}, reading));
  }
}

TEST_CASE("files past a limit are refused", "[banks][limits]") {
  const std::string stem = "<quiz><question type='multichoice'><questiontext format='html'><text><![CDATA[";
  const std::string end = "]]></text></questiontext></question></quiz>";
  CHECK(refusal_says("<quiz>" + repeated("<a>", 100'000), "100 levels"));
  CHECK(refusal_says(R"({"a":)" + repeated("[", 101), "100 levels"));
  CHECK(refusal_says(stem + repeated("<div>", 101) + end, "100 levels"));
  CHECK(refusal_says(stem + repeated("<br>", 20'001) + end, "20,000 tags"));
  CHECK(refusal_says("$CATEGORY: " + repeated("x", 1025), "1,024 bytes"));
  CHECK(refusal_says("Q?{=a" + repeated(" ~b", 26) + "}", "26 options"));
  CHECK(refusal_says("<!DOCTYPE quiz [<!ENTITY e SYSTEM 'other.txt'>]><quiz>&e;</quiz>", "declares an entity"));
  CHECK(refusal_says(bank_fixture("package.zip").substr(0, 500), "damaged or cut short"));
  std::string zip = bank_fixture("package.zip");
  zip.replace(zip.find("PK\x01\x02") + 24, 4, "\xff\xff\xff\x7f");  // The first file's unpacked size.
  CHECK(refusal_says(zip, "unpacks past the limit"));
}

}  // namespace ogive::tests
