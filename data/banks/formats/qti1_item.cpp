#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// The kind that Canvas, Blackboard, Brightspace or a Common Cartridge declares.
std::string declared_kind(pugi::xml_node item) {
  const pugi::xml_node metadata = child_named(item, "itemmetadata");
  const std::string kind = qti1_field(metadata, {"question_type", "cc_profile", "qmd_questiontype"});
  return kind.empty() ? trimmed_text(child_named(metadata, "bbmd_questiontype")) : kind;
}

/// These kinds are laid out like a choice, and are none.
bool only_resembles_choice(std::string_view kind) {
  return mentions_any(kind, {"blank", "matching", "ordering", "jumbled", "dropdowns"});
}

/// These kinds may be laid out like one that can be marked.
bool has_no_fixed_answer(std::string_view kind) {
  return mentions_any(kind, {"essay", "file", "calculated", "formula", "text_only", "likert", "opinion", "categori",
                             "hot", "short response", "long answer", "arithmetic", "significant", "bowl"});
}

/// What is shown for any wrong answer.
std::string feedback_for_wrong(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node feedback : elements_named(element, "itemfeedback")) {
    text += mentions_any(feedback.attribute("ident").value(), {"incorrect", "wrong"}) ? inner_text(feedback) : "";
  }
  return text;
}

/// The options that a condition asks to be chosen.
Choice chosen_by(pugi::xml_node condition, const std::vector<std::string>& idents) {
  Choice chosen;
  for (const pugi::xml_node child : condition) {
    if (local_name(child) == "varequal") {
      const auto found = std::ranges::find(idents, trim(child.text().get()));
      chosen = found == idents.end() ? chosen : chosen.with(static_cast<std::size_t>(found - idents.begin()));
    } else if (local_name(child) != "not") {
      chosen = joined(chosen, chosen_by(child, idents));
    }
  }
  return chosen;
}

/// A single answer is the one with the most points; several are all those that earn any.
Choice scored_key(pugi::xml_node element, const std::vector<std::string>& idents, bool several) {
  Choice key;
  double best = 0;
  for (const pugi::xml_node condition : elements_named(element, "respcondition")) {
    const Choice chosen = chosen_by(child_named(condition, "conditionvar"), idents);
    const double points = chosen.empty() ? 0 : points_of(condition);
    const bool adds = several ? chosen.size() == 1 && points > 0 : points == best && points > 0;
    key = adds ? joined(key, chosen) : points > best ? chosen : key;
    best = std::max(best, points);
  }
  return key;
}

/// An option that the full answer asks for and the item lacks. A key without it would be wrong.
std::string missing_key_option(pugi::xml_node condition, const std::vector<std::string>& idents) {
  for (const pugi::xml_node child : condition) {
    const std::string_view name = local_name(child);
    std::string ident = name == "varequal" ? std::string(trim(child.text().get()))
                        : name == "and"    ? missing_key_option(child, idents)
                                           : "";
    if (!ident.empty() && std::ranges::count(idents, ident) == 0) {
      return ident;
    }
  }
  return "";
}

/// Blackboard writes the options of an either/or question as "yes_no.true" and "yes_no.false".
void spell_out_either_or(Item& item) {
  for (Option& option : item.options) {
    std::string_view pair = option.text.source;
    const bool first = scan::take_end(pair, {".true"});
    const std::vector<std::string> words =
        first || scan::take_end(pair, {".false"}) ? split(pair, '_') : std::vector<std::string>();
    option.text.source = words.size() == 2 ? words[first ? 0 : 1] : option.text.source;
  }
}

/// Feedback that one option brings up is that option's. That for a wrong answer is returned, and the rest explains the
/// question.
std::string read_qti1_feedback(pugi::xml_node element, const std::vector<std::string>& idents, TextWriter& writer,
                               Item& item) {
  std::string for_wrong;
  StringMap<Choice> shown_for;
  for (const pugi::xml_node condition : elements_named(element, "respcondition")) {
    const Choice chosen = chosen_by(child_named(condition, "conditionvar"), idents);
    for (const pugi::xml_node shown : elements_named(condition, "displayfeedback")) {
      const auto [entry, added] = shown_for.try_emplace(shown.attribute("linkrefid").value(), chosen);
      entry->second = added || entry->second == chosen ? chosen : Choice();
    }
  }
  for (const pugi::xml_node feedback : elements_named(element, "itemfeedback")) {
    const std::string ident = feedback.attribute("ident").value();
    const Choice chosen = scan::starts(ident, {"correct"}) ? Choice() : shown_for[ident];
    const auto option = chosen.size() == 1
                            ? static_cast<std::size_t>(std::countr_zero(chosen.bits()))
                            : static_cast<std::size_t>(std::ranges::find(idents, ident) - idents.begin());
    if (option < idents.size()) {
      append_material(feedback, writer, item.options[option].explanation);
    } else if (mentions_any(ident, {"incorrect", "wrong"})) {
      for_wrong += inner_text(feedback);
    } else {
      append_material(feedback, writer, item.explanation);
    }
  }
  return for_wrong;
}

}  // namespace

void append_material(pugi::xml_node parent, TextWriter& writer, Text& text,
                     const std::function<bool(pugi::xml_node)>& takes) {
  for (const pugi::xml_node child : parent) {
    if (takes && takes(child)) {
      continue;
    }
    const std::string_view name = local_name(child);
    const std::string link = child.attribute("uri").as_string(child.attribute("linkrefid").value());
    if (scan::is_any(name, {"mattext", "matemtext", "mat_formattedtext"}) && (link.empty() || child.first_child())) {
      const std::string_view type = child.attribute(name == "mat_formattedtext" ? "type" : "texttype").value();
      const bool html = scan::contains(type, "html") || has_elements(child);
      add_paragraph(text, writer.from(html ? "html" : type == "text/plain" ? "plain" : "", inner_markup(child)));
    } else if (name == "math") {
      add_paragraph(text, writer.from_html("<math>" + inner_markup(child) + "</math>"));
    } else if (scan::is_any(name, {"matimage", "mataudio", "matvideo", "matapplet", "matapplication", "mattext",
                                   "matref", "material_ref"})) {
      const std::string embedded = trimmed_text(child);
      const std::string address = embedded.empty() ? link : "data:;base64," + embedded;
      const char* tag = name == "matimage" || name == "matapplication" ? "img" : "embed";  // Blackboard's pictures.
      add_paragraph(
          text, address.empty() ? Text() : writer.from_html(fmt::format("<{} src=\"{}\">", tag, escape_xml(address))));
    } else if (name != "response_label" && name != "altmaterial") {
      append_material(child, writer, text, takes);
    }
  }
}

double points_of(pugi::xml_node condition) {
  double points = 0;
  for (const pugi::xml_node change : elements_named(condition, "setvar")) {
    const std::string value(trim(change.text().get()));
    const double amount = value == "SCORE.max" ? 100 : std::strtod(value.c_str(), nullptr);
    if (!scan::contains(change.attribute("varname").value(), "incorrect")) {
      points += scan::equals(change.attribute("action").value(), "Subtract") ? -amount : amount;
    }
  }
  return points == 0 && scan::equals(condition.attribute("title").value(), "correct") ? 100 : points;
}

std::string qti1_field(pugi::xml_node metadata, scan::Words labels) {
  for (const pugi::xml_node field : elements_named(metadata, "qtimetadatafield")) {
    if (scan::is_any(trimmed_text(child_named(field, "fieldlabel")), labels)) {
      return trimmed_text(child_named(field, "fieldentry"));
    }
  }
  return {};
}

void read_qti1_item(pugi::xml_node element, std::size_t line, std::string_view domain, QuestionList& list) {
  TextWriter writer = list.writer(line);
  const pugi::xml_node presentation = child_named(element, "presentation");
  Item item{.id = element.attribute("ident").value(), .domain = std::string(domain)};
  const std::vector<pugi::xml_node> responses = elements_named(presentation, "response_lid");
  const std::string kind = declared_kind(element);
  const std::string_view cardinality = responses.empty() ? "" : responses[0].attribute("rcardinality").value();
  const bool is_choice =
      responses.size() == 1 && !only_resembles_choice(kind) && !mentions_any(kind, {"likert", "opinion", "categori"}) &&
      !scan::equals(cardinality, "Ordered") && !elements_named(responses[0], "render_choice").empty();
  const auto has = [&](std::string_view name) { return !elements_named(presentation, name).empty(); };
  if (!is_choice && !has_no_fixed_answer(kind) && !has("response_grp") && !has("response_xy") &&
      !has("render_hotspot") && (has("response_lid") || has("response_str") || has("response_num"))) {
    if (list.add_parts(line, std::move(item),
                       [&](Item& named) { return read_qti1_parts(element, kind, writer, named); })) {
      leave_out_wrong_feedback(feedback_for_wrong(element), line, list.questions.back().item, list);
    }
    return;
  }
  append_material(presentation, writer, item.text);
  if (!is_choice) {
    list.skip_kind(line, item, !kind.empty() ? kind : has("response_grp") ? "grouping" : "text or hot spot");
    return;
  }
  item.keeps_order = scan::equals(elements_named(responses[0], "render_choice")[0].attribute("shuffle").value(), "No");
  std::vector<std::string> idents;
  for (const pugi::xml_node label : elements_named(responses[0], "response_label")) {
    Text text;
    append_material(label, writer, text);
    add_option(item, {.text = text.empty() ? Text{inner_text(label)} : std::move(text)}, false);
    item.keeps_order = item.keeps_order || scan::equals(label.attribute("rshuffle").value(), "No");
    if (idents.size() < kMostOptions) {
      idents.emplace_back(trim(label.attribute("ident").value()));
    }
  }
  if (kind == "Either/Or") {
    spell_out_either_or(item);
  }
  for (const pugi::xml_node condition : elements_named(element, "respcondition")) {
    const std::string missing = missing_key_option(child_named(condition, "conditionvar"), idents);
    if (!missing.empty() && points_of(condition) > 0 && item.options.size() <= kMostOptions) {
      list.skip(line, item, fmt::format("gives marks for {}, which is none of its options.", in_quotes(missing)));
      return;
    }
  }
  const bool several = scan::equals(cardinality, "Multiple") || kind == "Multiple Answer";
  item.key = scored_key(element, idents, several);
  if (!several && item.key.size() > 1) {
    list.warn(line, item, kSeveralRightOptions);
  }
  leave_out_wrong_feedback(read_qti1_feedback(element, idents, writer, item), line, item, list);
  list.add(line, std::move(item));
}

}  // namespace ogive::data
