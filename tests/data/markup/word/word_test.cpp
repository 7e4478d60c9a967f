#include <fmt/format.h>

#include "ogive/data/markup/word/read_word.hpp"
#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/support/zip_of.hpp"

namespace ogive::data {
namespace {

using Texts = std::vector<std::string>;

struct WordFile {
  std::string body;
  std::string numbering;
  std::string styles;
  std::string relations;
  Problems problems;

  Document read() {
    const InputFile file{
        "quiz.docx",
        tests::zip_of({{"word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>"},
                       {"word/numbering.xml", "<w:numbering>" + numbering + "</w:numbering>"},
                       {"word/styles.xml", "<w:styles>" + styles + "</w:styles>"},
                       {"word/_rels/document.xml.rels", "<Relationships>" + relations + "</Relationships>"}})};
    ZipArchive archive(file);
    REQUIRE(is_word_file(archive));
    return read_word(archive, problems);
  }
};

std::string run(std::string_view text, std::string_view properties = {}) {
  return fmt::format("<w:r><w:rPr>{}</w:rPr><w:t>{}</w:t></w:r>", properties, text);
}

std::string paragraph(std::string_view runs, std::string_view properties = {}) {
  return fmt::format("<w:p><w:pPr>{}</w:pPr>{}</w:p>", properties, runs);
}

std::string item(int list, int level) {
  return paragraph(run("x"), fmt::format("<w:numPr><w:ilvl w:val='{}'/><w:numId w:val='{}'/></w:numPr>", level, list));
}

std::string level(int index, std::string_view format, std::string_view pattern, std::string_view more = {}) {
  return fmt::format("<w:lvl w:ilvl='{}'><w:start w:val='1'/><w:numFmt w:val='{}'/><w:lvlText w:val='{}'/>{}</w:lvl>",
                     index, format, pattern, more);
}

std::string definition(int id, std::string_view levels) {
  return fmt::format(
      "<w:abstractNum w:abstractNumId='{0}'>{1}</w:abstractNum><w:num w:numId='{0}'><w:abstractNumId "
      "w:val='{0}'/></w:num>",
      id, levels);
}

std::string word_table(const std::vector<Texts>& rows) {
  std::string xml = "<w:tbl>";
  for (const Texts& cells : rows) {
    xml += fmt::format("<w:tr><w:tc>{}</w:tc></w:tr>", fmt::join(cells, "</w:tc><w:tc>"));
  }
  return xml + "</w:tbl>";
}

std::string field(std::string_view instruction, std::string_view result) {
  const auto mark = [](const char* type) { return fmt::format("<w:r><w:fldChar w:fldCharType='{}'/></w:r>", type); };
  return fmt::format("{}<w:r><w:instrText>{}</w:instrText></w:r>{}{}{}", mark("begin"), instruction,
                     result.empty() ? "" : mark("separate"), result, mark("end"));
}

Texts each(const Document& document, std::string Line::*member) {
  Texts texts;
  for (const Line& line : document) {
    texts.push_back(line.*member);
  }
  return texts;
}

Texts covered(const Line& line, Span::Kind kind) {
  Texts texts;
  for (const Span& span : line.spans) {
    if (span.kind == kind) {
      texts.push_back(line.text.substr(span.begin, span.end - span.begin));
    }
  }
  return texts;
}

TEST_CASE("Word's runs join into lines, and only blank ones leave a gap", "[word]") {
  const Document lines =
      WordFile{paragraph(run("Which ri") + "<w:proofErr/>" + run("ver is ") + run("n", "<w:b/>") +
                         run("ot", "<w:b/><w:i/>") + run(" long?", "<w:b w:val='0'/>")) +
               paragraph("<w:r><w:t>A.</w:t><w:tab/><w:t>Nile</w:t><w:br/><w:t>  B. Cam</w:t></w:r>",
                         "<w:tabs><w:tab/></w:tabs>") +
               "<w:p/>" + paragraph(run("It flows ") + run("     ", "<w:u w:val='single'/>") + run("."))}
          .read();
  REQUIRE(each(lines, &Line::text) == Texts{"Which river is not long?", "A.\tNile", "B. Cam", "It flows _____."});
  CHECK(covered(lines[0], Span::Kind::bold) == Texts{"not"});
  CHECK(covered(lines[0], Span::Kind::italic) == Texts{"ot"});
  CHECK((!lines[1].gap && !lines[2].gap && lines[3].gap));
  CHECK(lines[2].indent == 2);
  CHECK(lines[2].number == 2);
  CHECK(lines[3].number == 4);
}

TEST_CASE("Word's automatic numbers are counted as Word shows them", "[word]") {
  WordFile file{.numbering = definition(1, level(0, "decimal", "Q%1.") + level(1, "lowerLetter", "(%2)") +
                                               level(2, "upperRoman", "%1.%3", "<w:lvlRestart w:val='0'/>")) +
                             definition(2, level(0, "upperLetter", "%1)")) +
                             definition(3, level(0, "bullet", "\uf0b7")) +
                             "<w:num w:numId='4'><w:abstractNumId w:val='2'/><w:lvlOverride "
                             "w:ilvl='0'><w:startOverride w:val='1'/></w:lvlOverride></w:num>"
                             "<w:num w:numId='5'><w:abstractNumId w:val='2'/></w:num>"};
  SECTION("a level starts again below a new item, unless it is told not to") {
    file.body = item(1, 0) + item(1, 1) + item(1, 1) + item(1, 2) + item(1, 2) + item(1, 2) + item(1, 0) + item(1, 1) +
                item(1, 2);
    const Document lines = file.read();
    CHECK(each(lines, &Line::marker) == Texts{"Q1.", "(a)", "(b)", "1.I", "1.II", "1.III", "Q2.", "(a)", "2.IV"});
    CHECK(lines.at(1).depth == 2);
  }
  SECTION("lists of one definition count on together until one restarts") {
    file.body = item(2, 0) + item(3, 0) + item(5, 0) + item(0, 0) + item(4, 0) + item(4, 0);
    CHECK(each(file.read(), &Line::marker) == Texts{"A)", "-", "B)", "", "A)", "B)"});
  }
  SECTION("a style brings its list and its level") {
    file.numbering =
        definition(1, level(0, "decimalZero", "%1.") + level(1, "russianLower", "%2)", "<w:pStyle w:val='Choice'/>"));
    file.styles =
        "<w:style w:styleId='Choice'><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr></w:style>"
        "<w:style w:styleId='Key'><w:basedOn w:val='Choice'/><w:rPr><w:b/></w:rPr></w:style>";
    file.body = item(1, 0) + paragraph(run("no"), "<w:pStyle w:val='Choice'/>") +
                paragraph(run("yes"), "<w:pStyle w:val='Key'/>");
    const Document lines = file.read();
    CHECK(each(lines, &Line::marker) == Texts{"01.", "а)", "б)"});
    CHECK(lines.at(2).is_all(Span::Kind::bold));
  }
}

TEST_CASE("in Word, colour marks a text, but not that of a heading, a link or pasted grey", "[word]") {
  const Document lines =
      WordFile{.body = paragraph(run("Rivers"), "<w:pStyle w:val='berschrift2'/>") +
                       paragraph(run("a", "<w:color w:val='FF0000'/>") +
                                 run("b", "<w:color w:val='212529'/><w:shd w:fill='F7F7F8'/>") +
                                 run("c", "<w:highlight w:val='yellow'/>") + run("d") +
                                 run("e", "<w:rStyle w:val='Key'/>") + "<w:hyperlink r:id='r1'>" +
                                 run("f", "<w:color w:val='0000FF'/><w:u w:val='single'/>") + "</w:hyperlink>"),
               .styles =
                   "<w:style w:styleId='berschrift2'><w:name w:val='heading 2'/><w:rPr><w:color "
                   "w:val='2F5496'/></w:rPr></w:style>"
                   "<w:style w:styleId='Key'><w:rPr><w:shd w:fill='92D050'/></w:rPr></w:style>",
               .relations = "<Relationship Id='r1' Target='https://example.org/a' TargetMode='External'/>"}
          .read();
  REQUIRE(lines.size() == 2);
  CHECK((lines[0].kind == Line::Kind::heading && lines[0].level == 2 && lines[0].spans.empty()));
  CHECK(covered(lines[1], Span::Kind::highlight) == Texts{"a", "c", "e"});
  CHECK(lines[1].spans.back() == Span{Span::Kind::link, 5, 6, "https://example.org/a"});
}

TEST_CASE("Word's changes are accepted, fields give their results, and hidden text is folded", "[word]") {
  WordFile file{paragraph(run("Boils at ") + "<w:del><w:r><w:delText>90</w:delText></w:r></w:del><w:ins>" + run("100") +
                              "</w:ins>",
                          "<w:rPr><w:del/></w:rPr>") +
                paragraph(run(" degrees") + run("Answer: A", "<w:vanish/>")) +
                paragraph(field("SEQ Q " + std::string("\\* ARABIC"), run("7")) + field("XE \"water\"", "") +
                          "<w:r><w:footnoteReference w:id='1'/></w:r>")};
  const Document lines = file.read();
  REQUIRE(each(lines, &Line::text) == Texts{"Boils at 100 degrees", "Answer: A", "7"});
  CHECK((!lines[0].folded && lines[1].folded));
  REQUIRE(file.problems.warnings().size() == 1);
  CHECK(describe(file.problems.warnings()[0].place) == "quiz.docx, line 3");
  CHECK_THROWS_AS(WordFile{paragraph("<w:r><w:fldChar w:fldCharType='begin'/></w:r>" + run("lost"))}.read(), Error);
}

TEST_CASE("Word's three kinds of check box are boxes", "[word]") {
  const Document lines =
      WordFile{
          paragraph("<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val='1'/></w14:checkbox></w:sdtPr><w:sdtContent>" +
                    run("x") + "</w:sdtContent></w:sdt>" + run(" Oak")) +
          paragraph("<w:r><w:fldChar w:fldCharType='begin'><w:ffData><w:checkBox><w:default "
                    "w:val='0'/></w:checkBox></w:ffData></w:fldChar><w:fldChar w:fldCharType='end'/></w:r>" +
                    run("Ash")) +
          paragraph("<w:r><w:sym w:font='Wingdings' w:char='F0FE'/></w:r>" + run("Elm"))}
          .read();
  REQUIRE(each(lines, &Line::text) == Texts{"Oak", "Ash", "Elm"});
  CHECK((lines[0].box == Line::Box::ticked && lines[1].box == Line::Box::empty && lines[2].box == Line::Box::ticked));
}

TEST_CASE("Word's raised text and Symbol font keep their meaning", "[word]") {
  const std::string raised = "<w:vertAlign w:val='superscript'/>";
  const Document lines = WordFile{paragraph(run("10") + run("-", raised) + run("3", raised + "<w:b/>") +
                                            run(" m", "<w:rFonts w:ascii='Symbol'/>") + run("g ") +
                                            "<w:r><w:sym w:font='Symbol' w:char='F0B3'/></w:r>" + run(" 2\uf070"))}
                             .read();
  CHECK(each(lines, &Line::text) == Texts{"10⁻³ μg ≥ 2π"});
}

TEST_CASE("a Word table of data gives rows, and one for layout gives its paragraphs", "[word]") {
  const auto cell = [](std::string_view text) { return paragraph(run(text)); };
  const Document rows = WordFile{word_table({{cell(""), cell("km")}, {cell("Nile"), cell("6650")}})}.read();
  CHECK(each(rows, &Line::text) == Texts{"\tkm", "Nile\t6650"});
  CHECK(rows.at(1).kind == Line::Kind::row);
  const Document lines =
      WordFile{word_table({{cell("1."), cell("Longest?") + cell("a) Nile")}, {cell(""), cell("b) Cam")}})}.read();
  CHECK(each(lines, &Line::text) == Texts{"1. Longest?", "a) Nile", "b) Cam"});
  CHECK((lines.at(2).kind == Line::Kind::prose && !lines.at(2).gap));
}

TEST_CASE("options in a Word grid come in their letters' order, and a floating picture follows its text", "[word]") {
  const auto cell = [](std::string_view text) { return paragraph(run(text)); };
  const Document lines = WordFile{
      paragraph("<w:r><w:drawing><wp:anchor><a:blip r:embed='r1'/></wp:anchor></w:drawing></w:r>" + run("1. Which?")) +
      word_table(
          {{cell("a."), cell("Nile"), cell("c."), cell("Po")},
           {cell("b."), cell("Cam"), cell(""),
            cell("")}})}.read();
  CHECK(each(lines, &Line::text) == Texts{"1. Which?", std::string(kObjectMark), "a. Nile", "b. Cam", "c. Po"});
}

TEST_CASE("nothing that is drawn in a Word file goes missing, and a text box comes once", "[word]") {
  const std::string box = "<w:txbxContent>" + paragraph(run("Hint")) + "</w:txbxContent>";
  const Document lines =
      WordFile{.body = paragraph("<w:r><w:drawing><wp:docPr descr='A delta'/><a:blip "
                                 "r:embed='r1'/></w:drawing><w:drawing><c:chart/></w:drawing>"
                                 "<w:object><v:imagedata r:id='r1'/><o:OLEObject ProgID='Equation.DSMT4'/></w:object>"
                                 "<mc:AlternateContent><mc:Choice><w:drawing>" +
                                 box + "</w:drawing></mc:Choice><mc:Fallback><w:pict>" + box +
                                 "</w:pict></mc:Fallback></mc:AlternateContent></w:r>" + field("EQ \\f(1,2)", "")),
               .relations = "<Relationship Id='r1' Target='media/delta.png'/>"}
          .read();
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].spans == std::vector<Span>{{Span::Kind::picture, 0, 3, "word/media/delta.png", "A delta"},
                                            {Span::Kind::medium, 3, 6, "", "chart"},
                                            {Span::Kind::medium, 6, 9, "", "Equation.DSMT4"},
                                            {Span::Kind::medium, 9, 12, "", "eq field"}});
  CHECK(lines[1].text == "Hint");
}

TEST_CASE("Word's equations become TeX", "[word]") {
  const auto part = [](const char* name, const char* text) {
    return fmt::format("<m:{0}><m:r><m:t>{1}</m:t></m:r></m:{0}>", name, text);
  };
  const auto tex = [](const std::string& maths) {
    return covered(WordFile{paragraph("<m:oMath>" + maths + "</m:oMath>")}.read().at(0), Span::Kind::maths).at(0);
  };
  CHECK(tex("<m:f>" + part("num", "5%") + "<m:den><m:sSup>" + part("e", "x") + part("sup", "10") +
            "</m:sSup></m:den></m:f>") == "\\frac{5\\%}{x^{10}}");
  CHECK(tex("<m:rad>" + part("deg", "3") + part("e", "8") + "</m:rad>") == "\\sqrt[3]{8}");
  CHECK(tex("<m:nary>" + part("sub", "0") + part("sup", "1") + part("e", "x") + "</m:nary>") == "\\int_{0}^{1} x");
  CHECK(tex("<m:d><m:dPr><m:begChr m:val='{'/><m:endChr m:val=''/></m:dPr><m:e><m:eqArr>" + part("e", "x=1") +
            part("e", "y=2") + "</m:eqArr></m:e></m:d>") == "\\left\\{\\begin{matrix}x=1\\\\ y=2\\end{matrix}\\right.");
}

}  // namespace
}  // namespace ogive::data
