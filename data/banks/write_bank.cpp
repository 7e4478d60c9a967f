#include "ogive/data/banks/write_bank.hpp"

#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/formats/moodle_parts.hpp"
#include "ogive/data/banks/formats/moodle_text.hpp"
#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

std::vector<std::pair<std::string_view, Text>> fields_that_moodle_lacks(const Item& item) {
  return {{"trap", item.trap},
          {"source_url", {item.source_url}},
          {"difficulty", {item.difficulty_label}},
          {"variant_group", {item.variant_group}},
          {"status", {name_of(item.status)}}};
}

/// Those that are set.
std::vector<std::pair<std::string_view, std::string>> settings_of_marking(const Item& item) {
  std::vector<std::pair<std::string_view, std::string>> settings;
  if (item.part_marks) {
    settings.emplace_back("part_marks", fmt::to_string(*item.part_marks));
  }
  if (item.points) {
    settings.emplace_back("points", fmt::to_string(*item.points));
  }
  if (item.is_bare() && item.bare_max_score != 1) {
    settings.emplace_back("bare_max_score", fmt::to_string(item.bare_max_score));
  }
  return settings;
}

std::string json_list(std::vector<std::string> texts) {
  for (std::string& text : texts) {
    text = json_quoted(text);
  }
  return fmt::format("[{}]", join(texts, ", "));
}

std::string json_text(std::string_view name, const Text& text) {
  return fmt::format("\"{}\": {}{}", name, json_quoted(text.source),
                     text.format == TextFormat::markdown ? fmt::format(", \"{}_format\": \"markdown\"", name) : "");
}

/// `passage` is empty unless this is its first question.
void write_json_passage_and_attributes(const Item& item, const Passage& passage, std::ostream& out) {
  for (const auto& [name, text] :
       {std::pair("passage_id", Text{item.passage}), std::pair("passage_title", Text{passage.title}),
        std::pair("passage_text", passage.text)}) {
    out << (text.empty() ? "" : ",\n    " + json_text(name, text));
  }
  std::vector<std::string> members;
  members.reserve(item.attributes.size());
  for (const auto& [name, value] : item.attributes) {
    members.push_back(fmt::format("{}: {}", json_quoted(name), json_quoted(value)));
  }
  out << (members.empty() ? "" : fmt::format(",\n    \"attributes\": {{{}}}", join(members, ", ")));
}

void write_moodle_description(const Passage& passage, std::ostream& out) {
  out << fmt::format(
      "  <question type=\"description\">\n    <name><text>{}</text></name>\n    {}\n    <ogive>{}{}</ogive>\n  "
      "</question>\n",
      xml_text(passage.title.empty() ? passage.id : passage.title), moodle_field("questiontext", passage.text),
      write_exact_text("passage", {passage.id}), write_exact_text("title", {passage.title}));
}

/// Moodle doubles a slash inside a name, and pads a name so that such a slash never touches the one before it.
std::string moodle_category(std::string_view domain) {
  std::string path = domain.empty() ? "$course$/top" : domain.starts_with('/') ? "$course$/top/ " : "$course$/top/";
  path += boost::replace_all_copy(std::string(domain), "/", "//");
  return fmt::format("  <question type=\"category\"><category><text>{}</text></category></question>\n", xml_text(path));
}

/// The percentage for one of the right options, counted from 0. Moodle refuses shares that do not add up to 100, and
/// knows none below 10 but 5.
double moodle_share(std::size_t place, std::size_t right) {
  return right <= 10 ? 100.0 / static_cast<double>(right) : place + right < 20 ? 10 : place < 20 ? 5 : 0;
}

void write_moodle_options(const Item& item, bool shuffles, std::ostream& out) {
  const std::size_t right = item.key.size();
  out << fmt::format("    <single>{}</single>\n    <shuffleanswers>{}</shuffleanswers>\n", right == 1, shuffles)
      << "    <answernumbering>ABCD</answernumbering>\n";
  for (std::size_t index = 0, place = 0; index < item.options.size(); ++index) {
    // Without a penalty, ticking every box of a multi-select question would earn full marks.
    const double fraction = item.key.contains(index) ? moodle_share(place++, right) : right > 1 ? -100 : 0;
    const char* unpaid = item.key.contains(index) && fraction == 0 ? " ogive=\"right\"" : "";
    out << "    "
        << moodle_field("answer", item.options[index].text, fmt::format(" fraction=\"{:.7g}\"{}", fraction, unpaid),
                        moodle_field("feedback", item.options[index].explanation))
        << '\n';
  }
}

void write_moodle_question(const Item& item, bool shuffles, std::ostream& out) {
  const MoodleParts parts = item.parts.empty() ? MoodleParts{.type = "multichoice"} : write_moodle_parts(item);
  out << fmt::format("  <question type=\"{1}\">\n    <name><text>{0}</text></name>\n    <idnumber>{0}</idnumber>\n",
                     xml_text(item.id), parts.type)
      << (parts.holds_stem() ? "" : "    " + moodle_field("questiontext", item.text) + "\n") << "    "
      << moodle_field("generalfeedback", item.explanation) << '\n'
      << parts.elements;
  if (const double points = item.points.value_or(max_score(item, {})); points != 1) {
    out << fmt::format("    <defaultgrade>{}</defaultgrade>\n", points);
  }
  if (item.parts.empty()) {
    write_moodle_options(item, shuffles, out);
  }
  out << "    <tags>";
  for (const std::string& topic : item.topics) {
    out << "<tag><text>" << xml_text(topic) << "</text></tag>";
  }
  out << "</tags>\n    <ogive>" << (item.keeps_order ? "<keeps_order>true</keeps_order>" : "");
  for (const auto& [name, text] : fields_that_moodle_lacks(item)) {
    out << (text.empty() ? "" : write_exact_text(name, text));
  }
  for (const auto& [name, value] : settings_of_marking(item)) {
    out << write_exact_text(name, {value});
  }
  out << (item.passage.empty() ? "" : write_exact_text("passage", {item.passage}));
  out << (item.parts.empty() ? "" : write_exact_parts(item, parts));
  if (const std::string names = item.id + item.domain + join(item.topics, ""); fit_for_xml(names) != names) {
    out << write_exact_text("id", {item.id}) << write_exact_text("domain", {item.domain});
    for (const std::string& topic : item.topics) {
      out << write_exact_text("topic", {topic});
    }
  }
  out << "</ogive>\n  </question>\n";
}

}  // namespace

void write_json_bank(std::span<const Item> items, std::ostream& out, const PassagesById& passages) {
  const FirstMentions mentions(items, passages);
  out << '[';
  for (const Item& item : items) {
    out << (&item == items.data() ? "\n" : ",\n") << "  {\n    \"id\": " << json_quoted(item.id) << ",\n    "
        << json_text("text", item.text) << ",\n    \"options\": [";
    for (std::size_t index = 0; index < item.options.size(); ++index) {
      out << fmt::format("{}\n      {{\"label\": \"{}\", {}, {}}}", index == 0 ? "" : ",", option_label(index),
                         json_text("text", item.options[index].text),
                         json_text("explanation", item.options[index].explanation));
    }
    out << (item.options.empty() ? "]" : "\n    ]") << ",\n    \"key\": " << json_list(item.key.labels())
        << ",\n    \"domain\": " << json_quoted(item.domain) << ",\n    \"topics\": " << json_list(item.topics)
        << ",\n    " << json_text("explanation", item.explanation);
    for (const auto& [name, text] : fields_that_moodle_lacks(item)) {
      out << ",\n    " << json_text(name, text);
    }
    if (!item.parts.empty()) {
      out << ",\n    \"type\": " << json_quoted(written_type(item)) << ",\n    "
          << join(json_members_of_parts(item), ",\n    ");
    }
    for (const auto& [name, value] : settings_of_marking(item)) {
      out << fmt::format(",\n    \"{}\": {}", name, value);
    }
    write_json_passage_and_attributes(item, mentions.at(item), out);
    out << (item.keeps_order ? ",\n    \"keeps_order\": true" : "") << "\n  }";
  }
  out << "\n]\n";
}

void write_moodle_xml(std::span<const Item> items, std::ostream& out, bool (*takes_any_order)(const Item&),
                      const PassagesById& passages) {
  std::set<std::string_view> described;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n";
  std::string_view domain;
  for (const Item& item : items) {
    if (item.is_bare()) {
      continue;
    }
    if (item.domain != domain) {
      domain = item.domain;
      out << moodle_category(domain);
    }
    if (const auto passage = passages.find(item.passage);
        passage != passages.end() && described.insert(item.passage).second) {
      write_moodle_description(passage->second, out);
    }
    write_moodle_question(item, takes_any_order != nullptr && takes_any_order(item), out);
  }
  out << "</quiz>\n";
}

}  // namespace ogive::data
