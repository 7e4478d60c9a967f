#include <random>
#include <utility>
#include <vector>

#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/tests/data/markup/outline.hpp"

namespace ogive::tests {
namespace {

using data::Line;
using data::Span;
using data::TextFormat;
using Conversions = std::vector<std::pair<std::string, std::string>>;

data::Text text_of_html(std::string_view html) {
  data::Problems problems;
  return data::TextWriter(problems, {"bank"}).from_html(html);
}

void check_conversions(TextFormat format, const Conversions& conversions) {
  for (const auto& [html, expected] : conversions) {
    CAPTURE(html);
    CHECK(text_of_html(html).source == expected);
    CHECK(text_of_html(html).format == format);
  }
}

void add_awkward_words(Line& line, std::mt19937& random) {
  static const std::vector<std::string> kWords{"a", "word", "7",  "1.",  "2)",  "*", "**",    "_",   "__x__", "`",
                                               "$", "$$",   "\\", "\\(", "<b>", "<", "&amp;", "&",   "#",     "-",
                                               "+", ">",    "|",  "---", "=",   "[", "]",     "[x]", "(",     ")",
                                               ":", "!",    "~",  "~~",  ".",   ",", "\"",    "/",   "é",     "日本"};
  static const std::vector<std::string> kFormulas{"x", "12", "a*b*c", "^{q}", "|y|<1", "\\{z\\}_1", "ab"};
  bool after_atom = false;
  for (std::size_t count = 1 + random() % 6, done = 0; done < count; ++done) {
    const auto kind = random() % 8;
    line.text += done > 0 && (random() % 2 == 0 || (after_atom && kind < 2)) ? " " : "";
    const auto begin = static_cast<std::uint32_t>(line.text.size());
    line.text += kind == 0 ? kFormulas[random() % kFormulas.size()] : kWords[random() % kWords.size()];
    const auto end = static_cast<std::uint32_t>(line.text.size());
    after_atom = kind < 2;
    if (after_atom) {
      line.spans.push_back({kind == 0 ? Span::Kind::maths : Span::Kind::code, begin, end});
    }
    for (const Span::Kind style : {Span::Kind::bold, Span::Kind::italic, Span::Kind::underline, Span::Kind::strike}) {
      if (random() % 6 == 0) {
        line.spans.push_back({style, begin, end});
      }
    }
  }
}

/// It opens with a bold word, so that it is stored as Markdown.
data::Document awkward_document(std::mt19937& random) {
  data::Document lines{{.text = "Why", .spans = {{Span::Kind::bold, 0, 3}}, .gap = true}};
  for (int block = 0; block < 3; ++block) {
    const auto kind = random() % 4;
    for (int row = 1; row <= 3; ++row) {
      Line line{.gap = row == 1};
      add_awkward_words(line, random);
      if (kind == 0) {
        line.kind = Line::Kind::row;
        line.text += '\t';
        add_awkward_words(line, random);
      } else if (kind == 1) {
        line.depth = row == 2 ? 1 + random() % 2 : 1;
        line.marker = line.depth == 2 ? "-" : fmt::format("{}.", 3 * block + row);
        line.gap = line.gap && lines.back().depth == 0;
      } else if (kind == 2 && row == 2) {
        line = {.text = line.text, .marker = "c", .kind = Line::Kind::code, .gap = true};
      } else {
        line.indent = random() % 3 * 2;
        line.gap = line.gap || kind == 2;
      }
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

/// The lines without their numbers, each with the styles of every byte that is no space.
std::string looks_of(data::Document lines) {
  for (Line& line : lines) {
    std::vector<unsigned> styles(line.text.size());
    for (const Span& span : std::exchange(line.spans, {})) {
      for (std::size_t at = span.begin; at < span.end; ++at) {
        styles[at] |= line.text[at] == ' ' ? 0 : data::style_bit(span.kind);
      }
    }
    line.text += fmt::format("  {}", fmt::join(styles, ","));
    line.number = line.gap ? 1 : 0;
  }
  return outline(lines);
}

}  // namespace

TEST_CASE("HTML without emphasis becomes plain text, and nothing that runs", "[markup][html]") {
  check_conversions(
      TextFormat::plain,
      {{"<p>a &lt; b&nbsp;&amp;\n c</p><p>d<br>e", "a < b & c\n\nd\ne"},
       {"1 < 2 <!-- <p> --> <SCRIPT>if (a<b) x()</SCRIPT><style>p{}</style>ok", "1 < 2 ok"},
       {"<a href='javascript:x()' title='>'>go</a> <img src=x onerror=x()>", "go [image: x]"},
       {"<img src='data:image/png;base64,PHA+' alt='page in disguise'>", "[image: page in disguise]"},
       {"<img src='data:text/html;base64,R0lGODlh' alt='a]b'>", "![a b](data:image/gif;base64,R0lGODlh)"},
       {"<pre><code class='language-c'>if (a)\n  b(\"```\");</code></pre>", "````c\nif (a)\n  b(\"```\");\n````"},
       {"use<code> a`b </code>here", "use `` a`b `` here"},
       {"<ol start=3><li><p>x</p><li>y</ol><ul><li>z</ul>", "3. x\n4. y\n\n- z"},
       {"<ol type=I start=3><li>x<ol style='list-style-type: lower-alpha'><li>y</ol><li>z</ol>",
        "III. x\n  a. y\nIV. z"},
       {"<p><a href='https://example.org'>x<p>y", "x (https://example.org)\n\ny"},
       {"<h3>$5 to $10</h3><b style='font-weight:normal'>*.txt</b><b> </b>", "$5 to $10\n\n*.txt"},
       {"H<sub>2</sub>O, 10<sup>&minus;3</sup>, 4<span style='vertical-align:super'>n+1</span>, 1<sup>st</sup>",
        "H₂O, 10⁻³, 4ⁿ⁺¹, 1st"},
       {"<pre>2<sup>8</sup> \\(x\\)</pre>", "```\n2⁸ \\(x\\)\n```"},
       {"if x:<br>&nbsp; &nbsp; y<p style='padding-left: 40px'>z", "if x:\n    y\n\n    z"},
       {"<span class=multilang lang=fr>oui</span> <span lang=en class=multilang>yes</span>!", "yes!"},
       {"{mlang de}ja{mlang}{mlang fr}oui{mlang}, {mlang fr}non{mlang}", "ja, non"},
       {R"(s/\(.*\)/\1/ or $$ and $$)", R"(s/\(.*\)/\1/ or $$ and $$)"},
       {"<table><tr><td>one column</table>", "one column"}});
}

TEST_CASE("emphasis, tables and formulas become Markdown", "[markup][html]") {
  check_conversions(
      TextFormat::markdown,
      {{"Is <strong>not </strong><u>one</u> <em>a_b</em>, at $5?", "Is **not** <u>one</u> *a_b*, at \\$5?"},
       {"un<span style='font-weight:700'>like</span>ly <del>2 * 3</del>", "un<b>like</b>ly ~~2 * 3~~"},
       {"a <u>&nbsp; &nbsp; </u> b \\(mgh\\)", R"(a <u>\_\_\_\_\_</u> b $mgh$)"},
       {"2<sup>3<sup>2</sup></sup> C<sub>max,q</sub>", "2$^{3^{2}}$ C$_{\\text{max},q}$"},
       {"\\(a &lt; b\\) and \\[c<br>+ d\\] and $$e$$", "$a < b$ and $$c + d$$ and $$e$$"},
       {"<img class=equation_image src=/e alt='LaTeX: [0,1)'>", "$[0,1)$"},
       {"<table><tr><th rowspan=2>n<th colspan=2>a|b<tr><td>1<td>2</table>",
        "| n | a\\|b |  |\n| --- | --- | --- |\n|  | 1 | 2 |"},
       {"<m:math><m:mfrac><m:mn>1</m:mn><m:msup><m:mi>x</m:mi><m:mn>2</m:mn></m:msup></m:mfrac></m:math>",
        "$\\frac{1}{x^{2}}$"},
       {"<math><mi>sin</mi><mo>&ApplyFunction;</mo><mroot><mi>&pi;</mi><mn>3</mn></mroot><mspace/><mo>%</mo></math>",
        "$\\sin \\sqrt[3]{π}\\;\\%$"},
       {"<math><semantics><mi>y</mi><annotation encoding='application/x-tex'>\\hat y</annotation></semantics></math>",
        "$\\hat y$"}});
}

TEST_CASE("a drawing is kept as an image, with the namespace that a file needs", "[markup][html]") {
  const std::string uri =
      *data::image_uri(R"(<svg xmlns="http://www.w3.org/2000/svg" width="9"><title>Dot</title></svg>)");
  CHECK(uri.starts_with("data:image/svg+xml;base64,"));
  CHECK(text_of_html(R"(<svg width="9"><title>Dot</title></svg>)").source == "![Dot](" + uri + ')');
}

TEST_CASE("what cannot be kept leaves a placeholder and one warning", "[markup][html]") {
  const auto [html, expected] = GENERATE(values<std::pair<std::string, std::string>>(
      {{"<iframe src='https://e.org/v'></iframe>", "[media: https://e.org/v]"},
       {"<audio><source src='a/b.mp3'>Old browser</audio><img src=gone.png>", "[media: b.mp3] [image: gone.png]"},
       {"<math><apply><plus/></apply></math>", "[media: a formula with MathML's plus]"}}));
  data::Problems problems;
  CHECK(data::TextWriter(problems, {"bank", 4}).from_html(html).source == expected);
  REQUIRE(problems.warnings().size() == 1);
  CHECK_THAT(problems.warnings()[0].reason, Catch::Contains("placeholder"));
}

TEST_CASE("a slice of a document starts at no depth", "[markup][markdown]") {
  data::Document lines = data::read_markdown("1. Q1: Which?\n   Say.\n   - one\n     more\n", {});
  lines[0].marker.clear();
  lines[0].keep(3);
  data::Problems problems;
  CHECK(data::TextWriter(problems, {}).write(lines) == data::Text{"Which?\nSay.\n- one\n  more"});
}

TEST_CASE("a plain paragraph is escaped when it joins Markdown", "[markup][markdown]") {
  data::Text text{"*.txt"};
  data::add_paragraph(text, {"**b**", TextFormat::markdown});
  data::add_paragraph(text, {"$5"});
  CHECK(text == data::Text{"\\*.txt\n\n**b**\n\n\\$5", TextFormat::markdown});
}

TEST_CASE("a stored text is readable without a browser", "[markup][show]") {
  const data::Text text{
      "Is **not** <u>one</u> $\\frac{1}{2}+x^{2}\\le\\sqrt[3]{\\alpha+1}$, $2\\frac{a+b}{4}$, $e^{q+1}$\n\n"
      "| n | name |\n| --- | --- |\n| 100 | `x` |",
      TextFormat::markdown};
  CHECK(data::readable(text) == "Is *not* _one_ 1/2+x²≤³√(α+1), 2(a+b)/4, e^(q+1)\n\nn   | name\n100 | `x`");
  CHECK(data::bare_words(text).starts_with("Is not one 1/2"));
  CHECK(data::readable({"**$x$**"}) == "**$x$**");
}

TEST_CASE("a plain text has only its three marks", "[markup][show]") {
  CHECK(outline(data::read_text({"**a** `b` `` c`d `` ` ![e](data:image/gif;base64,R0lGODlh) ![f](g)"})) ==
        "1 **a** b c`d ` \ufffc ![f](g) {code:b} {code:c`d} {picture:\ufffc}\n");
  CHECK(data::to_html({"<b> & `c`\nd"}) == "<p>&lt;b&gt; &amp; <code>c</code><br>d</p>");
}

TEST_CASE("Markdown that was exported as HTML comes back the same", "[markup][show]") {
  const data::Text text{"**a** $x<1$\n\n3. b\n   - c\n4. d\n\n| e | f |\n| --- | --- |\n| g | $$h$$ |",
                        TextFormat::markdown};
  CHECK(text_of_html(data::to_html(text)).source == text.source);
}

TEST_CASE("random lines are read back with the text and styles that were written", "[markup][markdown]") {
  std::mt19937 random(12);
  for (int round = 0; round < 1500; ++round) {
    const data::Document lines = awkward_document(random);
    data::Problems problems;
    const data::Text text = data::TextWriter(problems, {}).write(lines);
    INFO(text.source);
    REQUIRE(looks_of(data::read_text(text)) == looks_of(lines));
  }
}

}  // namespace ogive::tests
