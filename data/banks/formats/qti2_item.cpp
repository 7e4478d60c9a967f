#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// Some tools put HTML into CDATA, against the standard. In code, such text is meant as it stands.
bool wraps_html(pugi::xml_node text) {
  const std::string_view value = trim(text.value());
  return text.type() == pugi::node_cdata && scan::starts(value, {"<div", "<p>", "<p "}) &&
         scan::contains(value, "</") && !scan::is_any(local_name(text.parent()), {"pre", "code", "tt", "simpleChoice"});
}

/// Whether only boxes for layout stand around it in the item's body.
bool stands_free_in_body(pugi::xml_node node) {
  do {
    node = node.parent();
  } while (scan::is_any(local_name(node), {"div", "section", "p"}));
  return qti_name(local_name(node)) == "itembody";
}

/// Writes an item's content as HTML, without options or anything that gives the answer away.
struct QtiHtml {
  const FindFile& find_file;
  std::string html;
  std::string missing;  // A passage that the package lacks.
  bool numbers_gaps = false;
  std::size_t gaps = 0;
  bool has_asked = false;
  std::size_t passage_end = 0;  // In `html`, of the last file that is shown above the interactions.
  std::string passage_title;

  /// `passage` is the path of the file that `parent` stands in, unless that is the item's own.
  void append(pugi::xml_node parent, const std::filesystem::path& passage = {}) {
    for (const pugi::xml_node child : parent) {
      const std::string name = qti_name(local_name(child));
      const bool hidden =
          name.starts_with("feedback") ||
          scan::is_any(name, {"simplechoice", "simpleassociablechoice", "gaptext", "gapimg", "cataloginfo"}) ||
          (name == "rubricblock" && !scan::contains(child.attribute("view").value(), "candidate"));
      has_asked = has_asked || name.ends_with("interaction");
      if (child.type() != pugi::node_element) {
        html += wraps_html(child) ? child.value() : escape_xml(child.value());
      } else if (name == "inlinechoiceinteraction" || name == "textentryinteraction" || name == "gap") {
        html += numbers_gaps ? gap_mark(++gaps) : "_____";
      } else if (numbers_gaps && (name == "choiceinteraction" || name == "sliderinteraction")) {
        append_element(child, "div", passage);
        html += fmt::format("<p>{}</p>", gap_mark(++gaps));
      } else if (name == "include" || (name == "object" && scan::contains(child.attribute("type").value(), "html"))) {
        append_passage(child, passage.empty());
        passage_end = !has_asked && passage.empty() && stands_free_in_body(child) ? html.size() : passage_end;
      } else if (!hidden) {
        append_element(child, name == "prompt" || name == "rubricblock" ? "section" : local_name(child), passage);
      }
    }
  }

  void append_element(pugi::xml_node element, std::string_view tag, const std::filesystem::path& passage) {
    html += fmt::format("<{}", tag);
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const bool relative = scan::is_any(attribute.name(), {"src", "data"}) && !scan::contains(attribute.value(), ":");
      html +=
          fmt::format(" {}=\"{}\"", attribute.name(),
                      escape_xml(relative ? (passage.parent_path() / attribute.value()).string() : attribute.value()));
    }
    html += '>';
    append(element, passage);
    html += tag == "br" ? "" : fmt::format("</{}>", tag);
  }

  /// A shared stimulus, an XInclude or an HTML object. One passage may not call for another.
  void append_passage(pugi::xml_node reference, bool allowed = true) {
    const std::string link = reference.attribute("href").as_string(reference.attribute("data").value());
    std::optional<std::string> bytes = allowed && find_file ? find_file(path_of_link(link)) : std::nullopt;
    if (!bytes) {
      missing = in_quotes(link);
    } else if (local_name(reference) == "object") {
      html += "<div>" + decode_text({link, std::move(*bytes)}) + "</div>";
    } else {
      const XmlDocument document({link, std::move(*bytes)});
      passage_title = document.root().attribute("title").value();
      append_element(document.root(), "div", link);
    }
  }
};

/// Whether its text or its key is only settled when it is delivered.
bool is_qti_template(pugi::xml_node element) {
  return element.find_node([](pugi::xml_node node) {
    const std::string name = qti_name(local_name(node));
    return name == "printedvariable" || name == "setcorrectresponse" || qti_attribute(node, "templateidentifier") ||
           (name == "templatedeclaration" &&
            (qti_attribute(node, "mathvariable").as_bool() || qti_attribute(node, "paramvariable").as_bool()));
  });
}

/// The declared right answer, or else the options that the mapping rewards.
std::vector<std::string> right_identifiers(pugi::xml_node declaration) {
  std::vector<std::string> right;
  for (const pugi::xml_node response : qti_elements(declaration, "correctresponse")) {
    for (const pugi::xml_node value : qti_elements(response, "value")) {
      right.emplace_back(trim(value.text().get()));
    }
  }
  if (!right.empty()) {
    return right;
  }
  const bool single = std::string_view(declaration.attribute("cardinality").value()) == "single";
  double best = 0;
  for (const pugi::xml_node entry : qti_elements(declaration, "mapentry")) {
    const double points = qti_attribute(entry, "mappedvalue").as_double();
    if (points > (single ? best : 0)) {
      right.resize(single ? 0 : right.size());
      right.emplace_back(qti_attribute(entry, "mapkey").value());
      best = points;
    }
  }
  return right;
}

/// Items converted from QTI 1 declare no answer; a rule that matches one option raises the score.
std::vector<std::string> rewarded_identifier(pugi::xml_node element) {
  std::vector<std::string> right;
  double best = 0;
  for (const pugi::xml_node match : elements_named(child_named(element, "responseProcessing"), "match")) {
    const pugi::xml_node outcome = child_named(match.parent(), "setOutcomeValue");
    const double points = child_named(outcome, "baseValue").text().as_double();
    if (points > best && child_named(match, "baseValue") &&
        scan::equals(outcome.attribute("identifier").value(), "SCORE")) {
      right = {std::string(trim(child_named(match, "baseValue").text().get()))};
      best = points;
    }
  }
  return right;
}

/// Returns the feedback for a wrong answer, which has no place.
std::string read_qti2_feedback(pugi::xml_node element, const std::vector<std::string>& identifiers,
                               const std::function<void(Text&, pugi::xml_node)>& append, Item& item) {
  std::string for_wrong;
  for (const std::string_view kind : {"feedbackinline", "feedbackblock", "modalfeedback"}) {
    for (const pugi::xml_node feedback : qti_elements(element, kind)) {
      const std::string_view identifier = feedback.attribute("identifier").value();
      const pugi::xml_node parent = feedback.parent();
      const std::string_view owner =
          qti_name(local_name(parent)) == "simplechoice" ? parent.attribute("identifier").value() : identifier;
      const auto option = static_cast<std::size_t>(std::ranges::find(identifiers, owner) - identifiers.begin());
      const bool otherwise = std::string_view(qti_attribute(feedback, "showhide").value()) == "hide";
      if (option < identifiers.size() && !otherwise) {
        append(item.options[option].explanation, feedback);
      } else if (otherwise || mentions_any(identifier, {"incorrect", "wrong"})) {
        for_wrong += inner_text(feedback);
      } else {
        append(item.explanation, feedback);
      }
    }
  }
  return for_wrong;
}

/// Feedback on a choice joins the explanation under that choice's text.
std::string read_feedback_on_parts(pugi::xml_node element, const std::function<void(Text&, pugi::xml_node)>& append,
                                   Item& item) {
  const std::vector<pugi::xml_node> choices = qti_elements(element, "choice");
  const std::vector<std::string> identifiers =
      vector_of(choices, [](pugi::xml_node choice) { return std::string(choice.attribute("identifier").value()); });
  Item told{.options = std::vector<Option>(choices.size())};
  std::string for_wrong = read_qti2_feedback(element, identifiers, append, told);
  add_paragraph(item.explanation, told.explanation);
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    if (Option& option = told.options[choice]; !option.explanation.empty()) {
      append(option.text, choices[choice]);
      add_feedback(item, option.text, option.explanation);
    }
  }
  return for_wrong;
}

/// Reads the stem, and returns the passage: a shared stimulus, or else what the body opens with up to a file that it
/// shows.
Passage read_qti2_body(pugi::xml_node element, pugi::xml_node body, QtiHtml& content, TextWriter& writer, Text& stem) {
  Passage passage;
  const std::vector<pugi::xml_node> stimuli = qti_elements(element, "assessmentstimulusref");
  for (const pugi::xml_node stimulus : stimuli) {
    content.append_passage(stimulus);
  }
  if (stimuli.size() == 1) {
    passage = {.id = stimuli[0].attribute("identifier").value(), .title = content.passage_title};
  }
  const std::size_t stimuli_end = content.gaps == 0 ? content.html.size() : 0;
  content.append(body);
  const std::string html = std::exchange(content.html, {});
  const std::size_t end = stimuli.empty() ? content.passage_end : stimuli_end;
  passage.text = end == 0 ? Text() : writer.from_html(html.substr(0, end));
  add_paragraph(stem, writer.from_html(html.substr(end)));
  if (stem.empty()) {
    std::swap(stem, passage.text);
  }
  return passage.text.empty() ? Passage() : passage;
}

}  // namespace

std::string qti_name(std::string_view name) {
  scan::take(name, {"qti-"});
  return scan::squeeze(name);
}

pugi::xml_attribute qti_attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([name](pugi::xml_attribute attribute) { return qti_name(attribute.name()) == name; });
}

std::vector<pugi::xml_node> qti_elements(pugi::xml_node parent, std::string_view ending) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (qti_name(local_name(child)).ends_with(ending)) {
      found.push_back(child);
    } else {
      std::ranges::copy(qti_elements(child, ending), std::back_inserter(found));
    }
  }
  return found;
}

Text read_qti2_text(pugi::xml_node element, std::size_t line, QuestionList& list) {
  QtiHtml content{.find_file = list.find_file};
  content.append(element);
  return content.missing.empty() ? list.writer(line).from_html(content.html) : Text();
}

void read_qti2_item(pugi::xml_node element, std::size_t line, QuestionList& list) {
  Item item{.id = element.attribute("identifier").value()};
  const std::vector<pugi::xml_node> bodies = qti_elements(element, "itembody");
  const pugi::xml_node body = bodies.empty() ? pugi::xml_node() : bodies[0];
  std::vector<pugi::xml_node> interactions = qti_elements(body, "interaction");
  std::erase_if(interactions, [](pugi::xml_node node) {  // Buttons and players take no answer.
    return scan::is_any(qti_name(local_name(node)), {"endattemptinteraction", "mediainteraction"});
  });
  const auto other = std::ranges::find_if_not(interactions, is_qti2_interaction_of_parts);
  if (interactions.empty() || other != interactions.end()) {
    list.skip_kind(line, item, interactions.empty() ? "text only" : local_name(*other));
    return;
  }
  const bool is_choice =
      interactions.size() == 1 && qti_name(local_name(interactions[0])).ends_with("choiceinteraction");
  if (is_qti_template(element)) {
    list.skip_kind(line, item, "template with random values");
    return;
  }
  std::vector<std::string> right;
  const std::string_view response = qti_attribute(interactions[0], "responseidentifier").value();
  for (const pugi::xml_node declaration : qti_elements(element, "responsedeclaration")) {
    right = declaration.attribute("identifier").value() == response ? right_identifiers(declaration) : std::move(right);
  }
  if (right.empty() && qti_attribute(interactions[0], "maxchoices").as_int(1) == 1) {
    right = rewarded_identifier(element);
  }
  TextWriter writer = list.writer(line);
  QtiHtml content{.find_file = list.find_file, .numbers_gaps = !is_choice};
  const auto append = [&](Text& text, pugi::xml_node parent) {
    content.append(parent);
    add_paragraph(text, writer.from_html(std::exchange(content.html, {})));
  };
  const SharedPassage passage = list.share(line, read_qti2_body(element, body, content, writer, item.text));
  const std::size_t first = list.questions.size();
  item.text = item.text.empty() ? Text{element.attribute("title").value()} : item.text;
  item.keeps_order = !interactions[0].attribute("shuffle").as_bool(true);
  const auto lacks_passage = [&] {
    return fmt::format("needs the passage {}. Import a zip package that holds both.", content.missing);
  };
  if (!is_choice) {
    const std::string for_wrong = read_feedback_on_parts(element, append, item);
    const auto read = [&](Item& /*described*/) {
      PartsDraft draft = read_qti2_parts(element, interactions, [&](pugi::xml_node choice) {
        Text text;
        append(text, choice);
        return text;
      });
      if (!content.missing.empty()) {
        throw BadParts::unfit(lacks_passage());
      }
      return draft;
    };
    if (list.add_parts(line, std::move(item), read)) {
      list.put_on(passage, first);
      leave_out_wrong_feedback(for_wrong, line, list.questions.back().item, list);
    }
    return;
  }
  std::vector<std::string> identifiers;
  for (const pugi::xml_node choice : qti_elements(interactions[0], "choice")) {
    if (identifiers.size() <= kMostOptions) {
      identifiers.emplace_back(choice.attribute("identifier").value());
      Text text;
      append(text, choice);
      add_option(item, {.text = text.empty() ? Text{identifiers.back()} : std::move(text)},
                 std::ranges::count(right, identifiers.back()) > 0);
      item.keeps_order = item.keeps_order || choice.attribute("fixed").as_bool();
    }
  }
  if (!content.missing.empty()) {
    list.skip(line, item, lacks_passage());
    return;
  }
  const auto unknown =
      std::ranges::find_if(right, [&](const std::string& name) { return std::ranges::count(identifiers, name) == 0; });
  if (unknown != right.end() && identifiers.size() <= kMostOptions) {
    list.fault(line, item, fmt::format("has the key {}, which is none of its options.", in_quotes(*unknown)));
    return;
  }
  leave_out_wrong_feedback(read_qti2_feedback(element, identifiers, append, item), line, item, list);
  list.add(line, std::move(item));
  list.put_on(passage, first);
}

}  // namespace ogive::data
