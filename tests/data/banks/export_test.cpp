#include <random>
#include <sstream>

#include "ogive/data/banks/parts/draft.hpp"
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

data::Part awkward_part(std::mt19937& random, data::PartKind kind) {
  data::Part part{.kind = kind, .match_case = kind == data::PartKind::text && random() % 2 == 0};
  for (std::size_t place = 0; place < 3; ++place) {
    const std::string number = std::to_string(place);
    if (kind == data::PartKind::pick) {
      part.choices.push_back({number + awkward_text(random), static_cast<data::TextFormat>(random() % 2)});
    }
    if (place == 0 || random() % 2 == 0) {
      part.accepted.push_back({.answer = kind == data::PartKind::pick     ? data::option_label(place)
                                         : kind == data::PartKind::number ? Texts{"-0.50", "7", "1e-9"}[place]
                                                                          : number + awkward_text(random),
                               .tolerance = kind == data::PartKind::number ? static_cast<double>(random() % 3) / 7 : 0,
                               .wildcard = kind == data::PartKind::text && random() % 4 == 0,
                               .score = 1 + static_cast<int>(random() % 4) / 2,
                               .by_owner = random() % 4 == 0});
    }
  }
  return part;
}

data::Item awkward_item_with_parts(std::mt19937& random) {
  data::Item item{.id = "q", .text = {awkward_text(random)}, .kind = static_cast<data::QuestionKind>(1 + random() % 5)};
  const auto some_kind = [&] { return static_cast<data::PartKind>(random() % 3); };
  if (item.kind == data::QuestionKind::ordering) {
    data::finish_parts(data::draft_of_ordering({{"1" + awkward_text(random)}, {"2" + awkward_text(random)}}), item);
  } else if (item.kind == data::QuestionKind::matching) {
    item.parts = {awkward_part(random, data::PartKind::pick), awkward_part(random, data::PartKind::pick)};
    item.parts[0].prompt = {"1" + awkward_text(random)};
    item.parts[1].prompt = {"2" + awkward_text(random)};
  } else if (item.kind == data::QuestionKind::blanks) {
    item.parts = {awkward_part(random, some_kind()), awkward_part(random, some_kind())};
    item.text.source += " [[2]] and [[1]]";
  } else {
    item.parts = {awkward_part(random, *data::part_kind_named(name_of(item.kind)))};
  }
  item.part_marks = random() % 2 == 0 ? std::nullopt : std::optional(random() % 2 == 0);
  item.points = random() % 2 == 0 ? std::nullopt : std::optional(1.0 / 3);
  return item;
}

}  // namespace

TEST_CASE("every export gives back every field of random questions with parts", "[banks][export]") {
  std::mt19937 random(12);
  for (int round = 0; round < 200; ++round) {
    const std::vector<data::Item> items{awkward_item_with_parts(random)};
    std::ostringstream json;
    data::write_json_bank(items, json);
    INFO(json.str());
    REQUIRE(read_text(json.str()).items() == items);
    std::ostringstream xml;
    data::write_moodle_xml(items, xml);
    REQUIRE(read_text(xml.str()).items() == items);
    data::Reading reading;
    const data::QuestionFile table =
        data::read_question_table({"bank.csv", data::write_question_table(items)}, reading);
    REQUIRE(table.questions.at(0).item.parts == items[0].parts);
    REQUIRE(table.questions[0].item.points == items[0].points);
  }
}

TEST_CASE("JSON and Moodle XML give back every field of random questions", "[banks][export]") {
  std::mt19937 random(11);
  for (int round = 0; round < 40; ++round) {
    std::vector<data::Item> items(1 + random() % 8);
    std::ranges::generate(items, [&] { return awkward_item(random); });
    const auto write_json =
        +[](std::span<const data::Item> all, std::ostream& out) { data::write_json_bank(all, out); };
    const auto write_moodle =
        +[](std::span<const data::Item> all, std::ostream& out) { data::write_moodle_xml(all, out); };
    for (const auto write : {write_json, write_moodle}) {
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
