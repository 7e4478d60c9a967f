#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "ogive/data/banks/checks/part_rules.hpp"
#include "ogive/data/banks/formats/cloze.hpp"
#include "ogive/data/banks/formats/moodle_parts.hpp"
#include "ogive/data/banks/formats/moodle_text.hpp"
#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/banks/parts/plain_shapes.hpp"
#include "ogive/data/input/xml.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

/// Moodle refuses a percentage that is not on its list.
double listed_percentage(int score, int top) {
  constexpr std::array<double, 20> kListed{100,      90, 83.33333, 80, 75,       70,       66.66667, 60,       50, 40,
                                           33.33333, 30, 25,       20, 16.66667, 14.28571, 12.5,     11.11111, 10, 5};
  const auto distance = [&](double listed) { return std::abs(listed - 100.0 * score / top); };
  return score == top ? 100 : *std::ranges::min_element(kListed.begin() + 1, kListed.end(), {}, distance);
}

MoodleParts typed_elements(const Part& part) {
  const bool is_number = part.kind == PartKind::number;
  MoodleParts written{.type = is_number ? "numerical" : "shortanswer",
                      .elements = is_number ? "" : fmt::format("    <usecase>{:d}</usecase>\n", part.match_case)};
  for (const Accepted& accepted : best_first(part)) {
    written.elements +=
        fmt::format("    <answer fraction=\"{}\" format=\"moodle_auto_format\"><text>{}</text>{}</answer>\n",
                    listed_percentage(accepted.score, max_score(part)), xml_text(moodle_answer_text(part, accepted)),
                    is_number ? fmt::format("<tolerance>{}</tolerance>", accepted.tolerance) : "");
  }
  return written;
}

MoodleParts matching_elements(const Item& item, const PlainPicks& picks) {
  MoodleParts written{.type = "matching", .elements = "    <shuffleanswers>true</shuffleanswers>\n"};
  const auto add = [&](const Text& left, const Text& right) {
    written.elements += fmt::format(
        "    {}\n",
        moodle_field("subquestion", left, "", fmt::format("<answer><text>{}</text></answer>", xml_text(right.source))));
  };
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    add(item.parts[place].prompt, picks.right[place]);
  }
  for (const Text& other : picks.others) {
    add({}, other);
  }
  return written;
}

MoodleParts ordering_elements(const Item& item, const PlainPicks& picks) {
  MoodleParts written{.type = "ordering",
                      .elements = fmt::format(
                          "    <layouttype>VERTICAL</layouttype>\n    <selecttype>ALL</selecttype>\n"
                          "    <selectcount>{}</selectcount>\n    <gradingtype>{}</gradingtype>\n",
                          picks.right.size(), item.part_marks.value_or(true) ? "ABSOLUTE_POSITION" : "ALL_OR_NOTHING")};
  for (std::size_t place = 0; place < picks.right.size(); ++place) {
    written.elements +=
        fmt::format("    {}\n", moodle_field("answer", picks.right[place], fmt::format(" fraction=\"{}\"", place + 1)));
  }
  return written;
}

/// What the elements with this name say, however the file was indented or its lines were ended.
std::string content_of_elements(pugi::xml_node parent, const std::string& name) {
  std::string content;
  for (const pugi::xml_node element : parent.children(name.c_str())) {
    content += fmt::format("<{}>{}", element.attribute("fraction").value(), inner_markup(element));
  }
  return without_spaces(content);
}

bool still_says(pugi::xml_node question, const MoodleParts& written) {
  pugi::xml_document expected;
  expected.load_string(fmt::format("<question>{}</question>", written.elements).c_str());
  std::set<std::string> names;
  for (const pugi::xml_node element : expected.first_child()) {
    names.emplace(element.name());
  }
  return question.attribute("type").value() == written.type && std::ranges::all_of(names, [&](const std::string& name) {
           return content_of_elements(question, name) == content_of_elements(expected.first_child(), name);
         });
}

}  // namespace

MoodleParts write_moodle_parts(const Item& item) {
  const std::optional<PlainPicks> picks = plain_picks(item);
  const bool has_prompts = !std::ranges::all_of(item.parts, &Text::empty, &Part::prompt);
  if ((item.kind == QuestionKind::number || item.kind == QuestionKind::text) && !has_prompts) {
    return typed_elements(item.parts[0]);
  }
  if (item.kind == QuestionKind::matching && picks && std::ranges::all_of(item.parts[0].choices, is_plain_line)) {
    return matching_elements(item, *picks);
  }
  if (item.kind == QuestionKind::ordering && picks && picks->others.empty() && !has_prompts) {
    return ordering_elements(item, *picks);
  }
  return {"cloze", fmt::format("    <questiontext format=\"html\"><text>{}</text></questiontext>\n",
                               xml_text(write_cloze(item)))};
}

std::string write_exact_parts(const Item& item, const MoodleParts& written) {
  return write_exact_text("kind", {std::string(written_type(item))}) +
         write_exact_text("parts", {write_json_parts(item)}) +
         (written.holds_stem() ? write_exact_text("stem", item.text) : "");
}

std::optional<PartsDraft> read_exact_parts(pugi::xml_node question, Item& item) {
  const pugi::xml_node own = question.child("ogive");
  const std::optional<WrittenKind> kind = written_kind(inner_text(own.child("kind")));
  if (!kind) {
    return std::nullopt;
  }
  const Text stem = own.child("stem") ? read_exact_text(own.child("stem")) : item.text;
  PartsDraft draft = parse_json_parts(read_exact_text(own.child("parts")).source, *kind, stem);
  Item exported{.text = stem, .keeps_order = item.keeps_order, .part_marks = item.part_marks};
  finish_parts(draft, exported);
  check_parts(exported);
  if (!still_says(question, write_moodle_parts(exported))) {
    return std::nullopt;
  }
  item.text = stem;
  return draft;
}

}  // namespace ogive::data
