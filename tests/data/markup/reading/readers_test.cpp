#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/tests/data/markup/outline.hpp"

namespace ogive::tests {
namespace {

std::string markdown_outline(std::string_view markdown) { return outline(data::read_markdown(markdown, {"bank.md"})); }

std::string page_outline(std::string_view html) {
  return outline(data::read_html(html, {"page.html"}, data::HtmlScope::page));
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("Markdown's lines keep their numbers, markers and boxes", "[markup][markdown]") {
  CHECK(markdown_outline(
            "## Tides\r\n\r\n7. Which?\r\n   more\r\n   - [X] **Spring**\r\n   - [ ] Neap\r\n\r\n12. Next\r\n") ==
        "1 heading Tides\n3 d1 <7.> Which?\n4 d1 more\n5 d2 <-> [x] Spring {bold:Spring}\n6 d2 <-> [ ] Neap\n"
        "8 d1 <12.> Next\n");
  CHECK(markdown_outline("1. a\n1. b\n1.\n") == "1 d1 <1.> a\n2 d1 <2.> b\n3 d1 <3.>\n");
  CHECK(markdown_outline("- [ ]\n  ```sh\n  ls\n    -l\n  ```\n\ntext\n\n    A. one\n      two\n\n***") ==
        "1 d1 <-> [ ]\n2 code d1 <sh> ls\n  -l\n7 text\n9 verbatim A. one\n10 verbatim +2 two\n12 rule\n");
}

TEST_CASE("dashes make a heading of one line, but only end several", "[markup][markdown]") {
  CHECK(markdown_outline("Title\n---\nA. one\nB. two\n---\nend") ==
        "1 heading Title\n3 A. one\n4 B. two\n5 rule\n6 end\n");
}

TEST_CASE("a table's cells are parted by tabs, and a line without bars ends it", "[markup][markdown]") {
  CHECK(markdown_outline("| | n |\n|---|---|\n| $|x|$ | 2 |\nA. yes") ==
        "1 row \tn\n3 row |x|\t2 {maths:|x|}\n4 A. yes\n");
}

TEST_CASE("prices, variables, products, patterns and placeholders stay as typed", "[markup][markdown]") {
  const std::string typed =
      GENERATE("From $5 to $10, or $5-$10", "$HOME and $PATH", "$HOME/$USER", "${a}${b}", "[[ $A==$B ]]",
               "2*3*4 and (a)*(b)*c", "x**2+y**2", "*.txt,*.md", "a/*/b/*", "\"s3:*\",\"ec2:*\"", "__init__", "~/a:~/b",
               "git add <file>", "List<String>", "<aws:SourceIp>", "the <b> element", "a <table> or a <script>",
               "close it with </b>", "https://e.org/?$top=1&$skip=2");
  CHECK(markdown_outline(typed) == "1 " + typed + '\n');
}

TEST_CASE("maths is found by its delimiters, and nothing within it is markup", "[markup][markdown]") {
  CHECK(markdown_outline(R"($a_1*b_2*\{c\}$ and \(x+1\) \(choose two\) \[1\])") ==
        R"(1 a_1*b_2*\{c\} and x+1 (choose two) [1] {maths:a_1*b_2*\{c\}} {maths:x+1})"
        "\n");
  CHECK(markdown_outline("$$\n\\pi\n- 1\n$$\n`$x$`") == "1 \\pi - 1 {maths:\\pi - 1}\n5 $x$ {code:$x$}\n");
}

TEST_CASE("HTML within Markdown shapes the text", "[markup][markdown]") {
  CHECK(markdown_outline("a<br><u>b</u> 2<sup>10</sup> <!-- no\nno -->&eacute;\n\n<details><summary>Key</summary>\n"
                         "- **B**\n\nWhy\n</details>\n\nafter") ==
        "1 a\n1 b 2¹⁰ é {underline:b}\n4 folded Key\n5 folded d1 <-> B {bold:B}\n7 folded Why\n10 after\n");
  CHECK(markdown_outline("<table>\n\n    <tr><td>a<td>b\n</table>\n\n- <br>") == "3 row a\tb\n6 d1 <-> <br>\n");
}

TEST_CASE("HTML that a program laid out within Markdown flows as in a browser", "[markup][markdown]") {
  CHECK(markdown_outline(
            "<details>\n<div>\n  <p>\n    one\n    <b>two</b\n    >\n  </p>\n\n    <p>three</p>\n</div>\n</details>\n\n"
            "<p>\nA. *x*\nB. y\n</p>") == "4 folded one two {bold:two}\n9 folded three\n14 A. x {italic:x}\n15 B. y\n");
}

TEST_CASE("plain text has indents and fenced code, and no other markup", "[markup][plain]") {
  const data::Document lines = data::read_plain("1. *a*\u00a0b\r\u00a0\r\tA. x\n```c\n y;\n\n```\n```\nz", {});
  CHECK(outline(lines) == "1 1. *a* b\n3 +4 A. x\n4 code <c>  y;\n8 ```\n9 z\n");
  CHECK(lines[1].gap);
  CHECK(!lines[2].gap);
}

TEST_CASE("a saved page keeps its names, boxes, hidden parts and data", "[markup][html]") {
  CHECK(page_outline("<head><title>T</title><style>\np{}</style></head><nav>Home</nav>\n"
                     "<div class='q big' id=q1><!--\n--><h2>Which?</h2>\n"
                     "<label><input type=radio checked> one</label><label><input type=radio>two</label>\n"
                     "<p>three <input type=checkbox></p><button>Show</button><select><option>en</select>\n"
                     "<p style='display: none'>Key: <span class=key>A</span></p><script>[1<2]</script></div>"
                     "<footer>Bye</footer>") ==
        "4 heading Which? {named:Which?=q big q1}\n5 [x] one\n5 [ ] two\n6 [ ] three\n6 Show\n"
        "7 folded Key: A {named:A=key}\n7 data [1<2]\n");
}

TEST_CASE("a table that lays a page out gives lines, not rows", "[markup][html]") {
  CHECK(page_outline("<table><tr><td>1.<td>Which?<br>Say.<tr><td>A.<td>one</table>") ==
        "1 1. Which?\n1 Say.\n1 A. one\n");
}

TEST_CASE("colours count as marks, but greys do not", "[markup][html]") {
  CHECK(page_outline("<font color=red>a</font> <span style='color:#333'>b</span> <i "
                     "style='color:rgb(0,128,0);font-style:normal'>c") == "1 a b c {highlight:a} {highlight:c}\n");
}

TEST_CASE("tags that are never closed are read, and true depth is refused", "[markup][html]") {
  CHECK(data::read_html(repeated("<p><font size=2><b>x", 2000), {}).size() == 2000);
  CHECK(data::read_html(repeated("<div><span>x</div>", 30'000), {}, data::HtmlScope::page).size() == 30'000);
  CHECK_THROWS_WITH(data::read_html(repeated("<p><div></p>", 200), {"bank", 3}),
                    Catch::Contains("line 3") && Catch::Contains("100 levels"));
}

}  // namespace ogive::tests
