#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/formats/descriptions.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/moodle_parts.hpp"
#include "ogive/data/banks/formats/moodle_text.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

std::string moodle_markup(pugi::xml_node field) {
  return field.child("text") || field.child("feedback") ? inner_markup(field.child("text")) : field.text().get();
}

bool is_moodle_off(pugi::xml_node setting) { return scan::is_any(trimmed_text(setting), {"false", "0"}); }

class MoodleQuestion {
 public:
  MoodleQuestion(pugi::xml_node question, std::size_t line, QuestionList& list)
      : question_(question),
        line_(line),
        list_(list),
        writer_(list.problems, {list.file, line}, [this](const std::string& path) { return find_file(path); }) {}

  void read(const std::string& domain) {
    const std::string type = question_.attribute("type").value();
    Item item{.id = trimmed_text(question_.child("idnumber")), .domain = domain};
    item.id = item.id.empty() ? trimmed_text(question_.child("name")) : item.id;
    const bool has_parts = is_moodle_type_with_parts(type);
    if (!has_parts && !scan::is_any(type, {"multichoice", "truefalse", "multichoiceset", "oumultiresponse"})) {
      return list_.skip_kind(line_, item, type);
    }
    // A cloze's text is converted once its gaps are out.
    item.text = scan::is_any(type, {"cloze", "multianswer"}) ? Text() : text_of(question_.child("questiontext"));
    item.text = item.text.empty() ? Text{trimmed_text(question_.child("name"))} : item.text;
    const std::string embedded = trimmed_text(question_.child("image_base64"));  // Moodle 1.9
    const std::string image = embedded.empty() ? trimmed_text(question_.child("image")) : "data:;base64," + embedded;
    if (!image.empty()) {
      add_paragraph(item.text, writer_.from_html(fmt::format("<img src=\"{}\">", escape_xml(image))));
    }
    read_feedback(item);
    for (const pugi::xml_node tag : question_.child("tags").children("tag")) {
      item.topics.push_back(trimmed_text(tag));
    }
    read_own_fields(item);
    if (has_parts) {
      list_.add_parts(line_, std::move(item), [this](Item& described) { return read_parts(described); });
    } else {
      read_answers(type, item);
      list_.add(line_, std::move(item));
    }
  }

  Text description() { return text_of(question_.child("questiontext")); }

 private:
  /// Files stand beside the text that shows them. A link's folder may be wrong where its name leaves no doubt.
  [[nodiscard]] std::optional<std::string> find_file(const std::string& link) const {
    const std::string_view name = std::string_view(link).substr(link.rfind('/') + 1);
    std::vector<pugi::xml_node> named;
    for (const pugi::xml_node file : field_.children("file")) {
      if (file.attribute("name").value() != name) {
        continue;
      }
      if (link == fmt::format("@@PLUGINFILE@@{}{}", file.attribute("path").as_string("/"), name)) {
        return decode_image_base64(file.child_value());
      }
      named.push_back(file);
    }
    return named.size() == 1 ? decode_image_base64(named[0].child_value()) : std::nullopt;
  }

  Text text_of(pugi::xml_node field) {
    field_ = field;
    const std::string markup = moodle_markup(field);
    if (const pugi::xml_node own = field.child("ogive")) {
      Text exact = read_exact_text(own);
      if (markup == fit_for_xml(exact.source) || markup == moodle_html(exact)) {  // Else it was edited since.
        return exact;
      }
    }
    const char* inherited = question_.child("questiontext").attribute("format").value();
    return writer_.from(field.attribute("format").as_string(inherited), markup);
  }

  PartsDraft read_parts(Item& item) {
    item.keeps_order = question_.child("ogive").child("keeps_order");
    if (std::optional<PartsDraft> exact = read_exact_parts(question_, item)) {
      return std::move(*exact);
    }
    item.points.reset();
    item.part_marks = question_.child("gradingtype") ? std::nullopt : item.part_marks;
    return read_moodle_parts(
        question_,
        [this](pugi::xml_node field, const std::optional<std::string>& markup) {
          field_ = field;
          return markup ? writer_.from(field.attribute("format").value(), *markup) : text_of(field);
        },
        item);
  }

  void read_feedback(Item& item) {
    item.explanation = text_of(question_.child("generalfeedback"));
    const std::string right = moodle_markup(question_.child("correctfeedback"));
    if (says_much(right) && right != moodle_markup(question_.child("generalfeedback"))) {
      add_paragraph(item.explanation, text_of(question_.child("correctfeedback")));
    }
    leave_out_wrong_feedback(moodle_markup(question_.child("incorrectfeedback")), line_, item, list_);
    if (!trim(moodle_markup(question_.child("hint"))).empty()) {
      list_.warn(line_, item, "has hints, which were left out.");
    }
  }

  /// A single answer is the option with the most marks; several are all those with any.
  void read_answers(std::string_view type, Item& item) {
    const bool single = scan::is_any(type, {"multichoice", "truefalse"}) && !is_moodle_off(question_.child("single"));
    const auto fraction = [](pugi::xml_node answer) { return answer.attribute("fraction").as_double(); };
    double best = 0;
    for (const pugi::xml_node answer : question_.children("answer")) {
      best = std::max(best, fraction(answer));
    }
    for (const pugi::xml_node answer : question_.children("answer")) {
      if (item.options.size() > kMostOptions) {
        break;
      }
      Option option{.text = text_of(answer), .explanation = text_of(answer.child("feedback"))};
      if (type == "truefalse" && scan::is_any(option.text.source, {"true", "false"})) {
        option.text.source = scan::equals(option.text.source, "true") ? "True" : "False";
      }
      const bool earns = fraction(answer) > 0 && (!single || fraction(answer) == best);
      add_option(item, std::move(option), earns || answer.attribute("ogive"));
    }
    if (single && item.key.size() > 1) {
      list_.warn(line_, item, kSeveralRightOptions);
    }
  }

  /// What write_moodle_xml() keeps for fields that Moodle lacks.
  void read_own_fields(Item& item) {
    const pugi::xml_node own = question_.child("ogive");
    // An export also turns shuffling off for reasons of its own.
    item.keeps_order = is_moodle_off(question_.child("shuffleanswers")) && (!own || own.child("keeps_order"));
    item.trap = read_exact_text(own.child("trap"));
    item.source_url = read_exact_text(own.child("source_url")).source;
    item.difficulty_label = difficulty_label_of(inner_text(own.child("difficulty")));
    item.variant_group = read_exact_text(own.child("variant_group")).source;
    item.status = status_named(inner_text(own.child("status")));
    item.part_marks = parse_yes_no(inner_text(own.child("part_marks")));
    item.points = points_named(inner_text(own.child("points")));
    if (own.child("id")) {  // A name holds a character that XML forbids.
      item.id = read_exact_text(own.child("id")).source;
      item.domain = read_exact_text(own.child("domain")).source;
      item.topics.clear();
      for (const pugi::xml_node topic : own.children("topic")) {
        item.topics.push_back(read_exact_text(topic).source);
      }
    }
  }

  pugi::xml_node question_;
  pugi::xml_node field_;
  std::size_t line_;
  QuestionList& list_;
  TextWriter writer_;
};

}  // namespace

std::string domain_of_category(std::string_view path) {
  std::vector<std::string> names(1);
  for (std::size_t at = 0; at < path.size(); ++at) {
    const bool doubled = path.substr(at).starts_with("//");  // A slash inside a name.
    if (path[at] == '/' && !doubled) {
      names.emplace_back();
    } else {
      names.back() += path[at];
      at += doubled ? 1 : 0;
    }
  }
  std::erase_if(names, [](const std::string& name) { return trim(name).empty(); });
  std::size_t first = !names.empty() && trim(names[0]).starts_with('$') && trim(names[0]).ends_with('$') ? 1 : 0;
  first += first < names.size() && trim(names[first]) == "top" ? 1 : 0;
  return first < names.size() ? std::string(trim(names.back())) : "";
}

bool looks_like_moodle_xml(scan::Lines lines) { return xml_root_name(lines) == "quiz"; }

void read_moodle_xml(const InputFile& file, QuestionList& list) {
  const XmlDocument document(file);
  if (local_name(document.root()) != "quiz") {
    throw Error::invalid(document.place_of(document.root()), "it is not Moodle XML, whose outer element is <quiz>.");
  }
  std::string domain;
  Descriptions descriptions(list);
  StringMap<SharedPassage> exported;  // By id.
  for (const pugi::xml_node question : elements_named(document.root(), "question")) {
    const std::size_t line = document.place_of(question).line;
    const std::string_view type = question.attribute("type").value();
    const pugi::xml_node own = question.child("ogive");
    const std::string passage = read_exact_text(own.child("passage")).source;
    MoodleQuestion reader(question, line, list);
    if (type == "category") {
      domain = domain_of_category(list.checked_heading(line, trimmed_text(question.child("category"))));
      descriptions.open_category(domain);
    } else if (type == "description" && !passage.empty()) {
      exported[passage] = list.share(line, {passage, read_exact_text(own.child("title")).source, reader.description()});
    } else if (type != "description" || !descriptions.take(line, reader.description())) {
      const std::size_t first = list.questions.size();
      reader.read(domain);
      descriptions.note_question(first);
      list.put_on(exported.contains(passage) ? exported[passage] : list.share(line, {.id = passage}), first);
    }
  }
}

}  // namespace ogive::data
