#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "ogive/data/banks/write_bank.hpp"
#include "ogive/tests/data/banks/read_text.hpp"
#include "ogive/tests/support/zip_of.hpp"

namespace ogive::tests {
namespace {

std::string moodle_question(std::string_view stem, std::string_view more) {
  return fmt::format(
      "<quiz>\n<question type='multichoice'><questiontext format='html'>{}</questiontext>{}"
      "<answer fraction='100'><text>x</text></answer><answer><text>y</text></answer></question></quiz>",
      stem, more);
}

std::string qti2_question(std::string_view head, std::string_view body, std::string_view settings = {},
                          std::string_view choice = {}) {
  return fmt::format(
      "<assessmentItem identifier='q'><responseDeclaration "
      "identifier='R'><correctResponse><value>b</value></correctResponse></responseDeclaration>{}"
      "<itemBody>{}<choiceInteraction responseIdentifier='R' {}><prompt>Which?</prompt><simpleChoice "
      "identifier='a'>x</simpleChoice>"
      "<simpleChoice identifier='b' {}>y</simpleChoice></choiceInteraction></itemBody></assessmentItem>",
      head, body, settings, choice);
}

std::string qti1_question(std::string_view ident, std::string_view material, std::string_view origin = {},
                          std::string_view settings = {}) {
  return fmt::format(
      "<item "
      "ident='{}'><itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>assessment_question_identifierref</"
      "fieldlabel><fieldentry>{}</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>"
      "<presentation><material>{}</material><response_lid><render_choice {}><response_label "
      "ident='a'>x</response_label><response_label "
      "ident='b'>y</response_label></render_choice></response_lid></presentation>"
      "<resprocessing><respcondition><conditionvar><varequal>a</varequal></conditionvar><setvar>1</setvar></"
      "respcondition></resprocessing></item>",
      ident, origin, material, settings);
}

std::string qti1_file(std::string_view content) {
  return fmt::format("<questestinterop>{}</questestinterop>", content);
}

bool says(const std::vector<data::Problem>& problems, std::string_view part) {
  return std::ranges::any_of(problems, [part](const data::Problem& problem) {
    return problem.place.line > 0 && problem.reason.find(part) != std::string::npos;
  });
}

bool warns(const std::string& bytes, std::string_view part) {
  return says(read_text(bytes).reading.problems.warnings(), part);
}

bool skips(const std::string& bytes, std::string_view part) {
  return says(read_text(bytes).reading.problems.skipped(), part);
}

std::string moodle_export(const data::Item& item) {
  std::ostringstream out;
  data::write_moodle_xml({&item, 1}, out, [](const data::Item& each) { return !each.keeps_order; });
  return out.str();
}

data::Item two_options(const data::Text& stem) {
  return {.id = "q", .text = stem, .options = {{{"x"}}, {{"y"}}}, .key = data::Choice::of(0)};
}

}  // namespace

TEST_CASE("Blackboard's rows give choices, and other kinds are skipped", "[banks][blackboard]") {
  const BankRead read = read_text(bank_fixture("blackboard.tsv"));
  REQUIRE(read.questions.size() == 4);
  CHECK(Texts{read.key(0), read.key(1), read.key(2), read.key(3)} == Texts{"B", "AC", "A", "A"});
  CHECK(read.options(0) == Texts{"H₂O", "CO₂"});
  CHECK(read.item(1).text.source == "Which, if any, are \"even\"?");
  CHECK(read.options(2) == Texts{"True", "False"});
  CHECK(read.options(3) == Texts{"\"5\"", "5"});
  CHECK(says(read.reading.problems.skipped(), "essay"));
  CHECK(skips(repeated("OP\tHow was it?\n", 3), "opinion"));
  const std::string sound = "TF\tSo?\ttrue\n";
  CHECK(refusal_says(sound + "MC\tWhich?\tx\tcorrect\ty\tz\tincorrect\n", "line 2"));
  CHECK(refusal_says(sound + "TF\tSo?\tyes\n", "where true or false"));
  CHECK(refusal_says(sound + "and so on\n", "not with a kind of question"));
}

TEST_CASE("Moodle's pictures are told apart by their folders", "[banks][moodle]") {
  const BankRead read = read_text(moodle_question(
      "<text><![CDATA[<img src='@@PLUGINFILE@@/b%20b/p.gif'><img src='@@PLUGINFILE@@/p.gif'>]]></text>"
      "<file name='p.gif' path='/'>R0lGODlhAAAA</file><file name='p.gif' path='/b b/'>R0lGODlhBBBB</file>",
      ""));
  CHECK(read.item(0).text.source == "![](data:image/gif;base64,R0lGODlhBBBB)![](data:image/gif;base64,R0lGODlhAAAA)");
}

TEST_CASE("options keep their order where the file says not to shuffle them", "[banks][moodle][qti]") {
  const auto keeps = [](const std::string& file) { return read_text(file).item(0).keeps_order; };
  CHECK(keeps(moodle_question("<text>Q</text>", "<shuffleanswers>0</shuffleanswers>")));
  CHECK_FALSE(keeps(moodle_question("<text>Q</text>", "<shuffleanswers>true</shuffleanswers>")));
  CHECK_FALSE(keeps(moodle_question("<text>Q</text>", "")));
  CHECK_FALSE(keeps(moodle_question("<text>Q</text>", "<shuffleanswers>false</shuffleanswers><ogive/>")));
  CHECK(keeps(qti2_question("", "", "shuffle='false'")));
  CHECK(keeps(qti2_question("", "", "shuffle='true'", "fixed='true'")));
  CHECK_FALSE(keeps(qti2_question("", "", "shuffle='true'")));
  CHECK(keeps(qti1_file(qti1_question("q", "<mattext>Q</mattext>", "", "shuffle='No'"))));
  CHECK_FALSE(keeps(qti1_file(qti1_question("q", "<mattext>Q</mattext>"))));
}

TEST_CASE("what Moodle, GIFT and QTI show a learner is kept or named", "[banks][moodle][qti][gift]") {
  const std::string reason = "<text>Water boils sooner on a high mountain.</text>";
  CHECK(warns(moodle_question("<text>Q</text>", "<hint>" + reason + "</hint>"), "hint"));
  CHECK(warns(moodle_question("<text>Q</text>", "<incorrectfeedback>" + reason + "</incorrectfeedback>"),
              "wrong answer"));
  CHECK_FALSE(warns(moodle_question("<text>Q</text>",
                                    "<incorrectfeedback><text>Your answer is incorrect.</text></incorrectfeedback>"),
                    ""));
  CHECK(read_text(moodle_question("<text>Q</text>", "<correctfeedback>" + reason + "</correctfeedback>"))
            .item(0)
            .explanation.source.starts_with("Water"));
  CHECK(warns(moodle_question("<text>Q</text>", "<image>maps/old.png</image>"), "old.png"));
  CHECK(warns(qti1_file(qti1_question("q", "<mattext>Q</mattext><mataudio uri='bell.mp3'/>")), "bell.mp3"));
  CHECK(warns(qti1_file("<section><presentation_material><mattext>Ann left the town at noon on "
                        "foot.</mattext></presentation_material>" +
                        qti1_question("q", "<mattext>Q</mattext>") + "</section>"),
              "section"));
  CHECK(warns(zip_of({{"q.xml", qti2_question("", "")},
                      {"test.xml",
                       "<assessmentTest><rubricBlock view='candidate'>Ann left the town at noon on "
                       "foot.</rubricBlock></assessmentTest>"}}),
              "section"));
  CHECK(skips("Half? {~1 =\\frac{1}{2} ~2}", "brace"));
  CHECK(skips("::half::What is \\frac{1}{2}? {=a half ~a third}", "brace"));
  CHECK(skips("Ice floats. {T}\nIron floats. {F}", "several"));
  CHECK(read_text("Лёд {T} плавает").item(0).text.source.ends_with("плавает"));
}

TEST_CASE("QTI's MathML becomes TeX, and a template is skipped", "[banks][qti]") {
  const std::string power =
      "<m:math><m:semantics><m:msup><m:mi>e</m:mi><m:mi>x</m:mi></m:msup><m:annotation-xml><m:ci>hidden</m:ci></"
      "m:annotation-xml></m:semantics></m:math>";
  CHECK(read_text(qti2_question("", power)).item(0).text ==
        data::Text{"$e^{x}$\n\nWhich?", data::TextFormat::markdown});
  CHECK(read_text(qti1_file(qti1_question("q", "<mattext>" + power + "</mattext>"))).item(0).text.source == "$e^{x}$");
  CHECK(skips(qti2_question("<templateDeclaration identifier='x' mathVariable='true'/>", power), "template"));
  CHECK(skips(qti2_question("", "<templateInline templateIdentifier='T'>not</templateInline>"), "template"));
  CHECK(skips(qti2_question("<templateProcessing><setCorrectResponse/></templateProcessing>", ""), "template"));
}

TEST_CASE("a QTI passage in another file joins the stem with its own pictures", "[banks][qti]") {
  const auto package = [](const std::string& item, const std::string& passage) {
    return zip_of(
        {{"items/q.xml", item}, {"texts/p.xml", passage}, {"texts/p.gif", "GIF89a"}, {"items/p.gif", "GIF87a"}});
  };
  const std::string passage = "<div><p>Ann left.</p><img src='p.gif'/></div>";
  const std::string reference = qti2_question("<assessmentStimulusRef href='../texts/p.xml'/>", "");
  const std::string stem = "Ann left.\n\n![](data:image/gif;base64,R0lGODlh)\n\nWhich?";
  CHECK(read_text(package(reference, "<assessmentStimulus><stimulusBody>" + passage +
                                         "</stimulusBody><catalogInfo>left: went</catalogInfo></assessmentStimulus>"))
            .item(0)
            .text.source == stem);
  CHECK(read_text(package(qti2_question("", "<xi:include href='../texts/p.xml'/>"), passage)).item(0).text.source ==
        stem);
  CHECK(read_text(package(qti2_question("", "<object type='text/html' data='../texts/p.xml'/>"), "<p>Ann left."))
            .item(0)
            .text.source == "Ann left.\n\nWhich?");
  CHECK(skips(reference, "../texts/p.xml"));
}

TEST_CASE("a Canvas course gives a question once, however many copies it holds", "[banks][qti]") {
  const std::string stem = "<mattext>Which?</mattext>";
  const BankRead read = read_text(
      zip_of({{"g1/assessment_qti.xml", qti1_file(qti1_question("a1", stem))},
              {"non_cc_assessments/g1.xml.qti",
               qti1_file(qti1_question("q1", stem, "a1") + qti1_question("q2", "<mattext>Edited?</mattext>", "a1"))},
              {"non_cc_assessments/bank.xml.qti", qti1_file(qti1_question("a1", stem))}}));
  REQUIRE(read.questions.size() == 2);
  CHECK(Texts{read.item(0).id, read.item(1).id} == Texts{"a1", "q2"});
}

TEST_CASE("Moodle is given only characters that XML allows, and the text still comes back", "[banks][export]") {
  data::Item item = two_options({"100%\vsure\x01\xef\xbf\xbf?"});
  item.trap = {"a\x1b%41"};
  const std::string xml = moodle_export(item);
  CHECK(xml.find("<text>100%\nsure?</text>") != std::string::npos);
  CHECK(xml.find("&#") == std::string::npos);
  CHECK(read_text(xml).item(0) == item);
}

TEST_CASE("Moodle is given HTML for Markdown, and an edit of that HTML counts", "[banks][export]") {
  data::Item item = two_options({"Is **this** $x^2$&#63;", data::TextFormat::markdown});
  item.trap = {"*Signs*", data::TextFormat::markdown};
  item.keeps_order = true;
  const std::string xml = moodle_export(item);
  CHECK(xml.find("&gt;this&lt;/") != std::string::npos);
  CHECK(xml.find("\\(x^2\\)") != std::string::npos);
  CHECK(xml.find("<shuffleanswers>false") != std::string::npos);
  CHECK(read_text(xml).item(0) == item);
  CHECK(read_text(replaced(xml, "&gt;this", "&gt;that")).item(0).text.source == "Is **that** $x^2$?");
}

TEST_CASE("the shares of right options are on Moodle's list and add up to 100", "[banks][export]") {
  for (std::size_t right = 1; right < data::kMostOptions; ++right) {
    data::Item item = two_options({"Which?"});
    item.options.resize(right + 1, {{"z"}});
    for (std::size_t index = 0; index < right; ++index) {
      item.key = item.key.with(index);
    }
    const std::string xml = moodle_export(item);
    double sum = 0;
    for (std::size_t at = xml.find("fraction=\""); at != std::string::npos; at = xml.find("fraction=\"", at + 1)) {
      const double share = std::stod(xml.substr(at + 10, 10));
      CHECK((share <= 0 || share == 5 || std::abs(share * std::round(100 / share) - 100) < 1e-3));
      CHECK((share <= 0 || share == 5 || share >= 10));
      sum += std::max(share, 0.0);
    }
    CHECK(std::abs(sum - 100) < 1e-3);
    CHECK(read_text(xml).item(0) == item);
  }
}

}  // namespace ogive::tests
