#include <array>
#include <cmath>

#include "ogive/analytics/html/chart.hpp"
#include "ogive/analytics/html/text.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics::html {

using tests::Mentions;

TEST_CASE("markup in a user's text stays text", "[analytics][html]") {
  CHECK(escape(R"(<a href="x">'&')") == "&lt;a href=&quot;x&quot;&gt;&#39;&amp;&#39;");
  CHECK(rich_text("<script>alert(1)</script>") == "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>");
  CHECK(rich_text("=1+1 *not bold*") == "<p>=1+1 *not bold*</p>");
  CHECK(link("javascript:alert(1)", "<b>") == "&lt;b&gt;");
}

TEST_CASE("a question's three marks become markup", "[analytics][html]") {
  CHECK(rich_text("Run `a < b`!\nThen:\n\nnext") == "<p>Run <code>a &lt; b</code>!<br>Then:</p><p>next</p>");
  CHECK(rich_text("See\n```sh\n  ls `x` >y\n\nz\n```\nend") ==
        "<p>See</p><pre><code>  ls `x` &gt;y\n\nz</code></pre><p>end</p>");
  CHECK(rich_text("![a \"b\"](data:image/png;base64,AA==)") ==
        R"(<p><img alt="a &quot;b&quot;" src="data:image/png;base64,AA=="></p>)");
}

TEST_CASE("an unfinished or foreign mark shows as written", "[analytics][html]") {
  CHECK(rich_text("a ` b") == "<p>a ` b</p>");
  CHECK(rich_text("```\nopen") == "<pre><code>open</code></pre>");
  CHECK(rich_text("![x](https://example.org/a.png)") == "<p>![x](https://example.org/a.png)</p>");
  CHECK(rich_text("![x](data:image/png;base64,\" onload=\"y)") ==
        "<p>![x](data:image/png;base64,&quot; onload=&quot;y)</p>");
}

TEST_CASE("an excerpt is one line and never splits a character", "[analytics][html]") {
  CHECK(excerpt("one\n\n two ![plot](data:image/png;base64,AA==)") == "one two [plot]");
  CHECK(excerpt("one two three four", 11) == "one two…");
  CHECK(excerpt("one two. three four", 11) == "one two…");
  CHECK(excerpt("ééééé", 5) == "ééé…");
}

TEST_CASE("an excerpt keeps a block's code, without its fences or the name of its language", "[analytics][html]") {
  CHECK(excerpt("What is x?\n```python\nx = 1\n```\nSay why.") == "What is x? x = 1 Say why.");
  CHECK(excerpt("Run ```ls\n-l``` now") == "Run ls -l now");
}

TEST_CASE("a chart places marks by its axes and keeps them within the plot", "[analytics][html]") {
  Chart chart({.description = "a \"chart\"", .x = {.low = -2.0, .high = 2.0}});
  chart.dot({1.0, 0.2}, "good");
  chart.dot({9.0, std::nan("")}, "bad");
  CHECK_THAT(chart.html(), Mentions(R"(class="good" cx="75%" cy="80%")"));
  CHECK_THAT(chart.html(), Mentions(R"(class="bad" cx="100%" cy="50%")"));
  CHECK_THAT(chart.html(), Mentions(R"(aria-label="a &quot;chart&quot;")"));
}

}  // namespace ogive::analytics::html
