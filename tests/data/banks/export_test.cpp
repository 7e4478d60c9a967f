#include <random>
#include <sstream>

#include "ogive/data/banks/write_bank.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/tests/data/banks/read_text.hpp"

namespace ogive::tests {
namespace {

std::string awkward_text(std::mt19937& random) {
  static const Texts kPieces{"word",
                             " ",
                             "  ",
                             "\n",
                             "\n\n",
                             "\r\n",
                             "\t",
                             "<b>",
                             "&amp;",
                             "]]>",
                             "\"",
                             "\\",
                             "`x < y`",
                             "é",
                             "日本",
                             "/",
                             "//",
                             "A. ",
                             "true",
                             "top",
                             "\x01",
                             "$top$",
                             "Most Voted",
                             "{=a}",
                             "007",
                             ";",
                             "\u00a0",
                             "```\n",
                             "\n\n```c\nif (a)\n  b();\n```\n\n",
                             "![dot](data:image/gif;base64,R0lGODlh)"};
  std::string text;
  for (auto pieces = 1 + random() % 6; pieces > 0 || data::trim(text).empty(); pieces -= pieces > 0 ? 1 : 0) {
    text += kPieces[random() % kPieces.size()];
  }
  return std::string(data::trim(text));
}

data::Item awkward_item(std::mt19937& random) {
  const auto sometimes = [&] { return random() % 2 == 0 ? awkward_text(random) : ""; };
  data::Item item{.id = awkward_text(random),
                  .text = {awkward_text(random)},
                  .domain = sometimes(),
                  .topics = Texts(random() % 3, awkward_text(random)),
                  .explanation = {sometimes()},
                  .trap = {sometimes()},
                  .source_url = sometimes(),
                  .difficulty_label = Texts{"", "easy", "medium", "hard"}[random() % 4],
                  .variant_group = sometimes(),
                  .status = static_cast<data::ItemStatus>(random() % 3)};
  item.options.resize(2 + random() % (random() % 10 == 0 ? 25 : 4));
  for (data::Option& option : item.options) {
    option = {{awkward_text(random)}, {sometimes()}};
  }
  item.key = data::Choice::of(random() % item.options.size()).with(random() % item.options.size());
  return item;
}

}  // namespace

TEST_CASE("JSON and Moodle XML give back every field of random questions", "[banks][export]") {
  std::mt19937 random(11);
  for (int round = 0; round < 40; ++round) {
    std::vector<data::Item> items(1 + random() % 8);
    std::ranges::generate(items, [&] { return awkward_item(random); });
    const auto write_moodle =
        +[](std::span<const data::Item> all, std::ostream& out) { data::write_moodle_xml(all, out); };
    for (const auto write : {data::write_json_bank, write_moodle}) {
      std::ostringstream out;
      write(items, out);
      std::ostringstream again;
      const std::vector<data::Item> read = read_text(out.str()).items();
      write(read, again);
      REQUIRE(again.str() == out.str());
      REQUIRE(read == items);
    }
  }
}

TEST_CASE("Moodle is given code as HTML, and JSON keeps bare items", "[banks][export]") {
  const std::vector<data::Item> items{{.id = "q",
                                       .text = {"Why?\n\n```c\nx++;\n```"},
                                       .options = {{.text = {"a"}}, {.text = {"b"}}},
                                       .key = data::Choice::of(0)},
                                      {.id = "bare", .domain = "Known"}};
  std::ostringstream xml;
  data::write_moodle_xml(items, xml);
  CHECK(xml.str().find("&lt;pre class=&quot;language-c&quot;&gt;x++;") != std::string::npos);
  CHECK(read_text(xml.str()).questions.size() == 1);
  std::ostringstream json;
  data::write_json_bank(items, json);
  CHECK(read_text(json.str()).items() == items);
}

}  // namespace ogive::tests
