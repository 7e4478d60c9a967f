#include "ogive/data/banks/formats/moodle_parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/formats/cloze.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"

namespace ogive::data {
namespace {

class MoodlePartsReader {
 public:
  MoodlePartsReader(pugi::xml_node question, const MoodleFieldText& text_of, Item& item)
      : question_(question), convert_(text_of), item_(item) {}

  PartsDraft read() {
    const std::string_view type = question_.attribute("type").value();
    return scan::is_any(type, {"shortanswer"})            ? read_typed(PartKind::text)
           : scan::is_any(type, {"numerical"})            ? read_typed(PartKind::number)
           : scan::is_any(type, {"cloze", "multianswer"}) ? read_embedded()
           : scan::is_any(type, {"gapselect", "ddwtos"})  ? read_missing_words()
           : scan::is_any(type, {"ordering"})             ? read_ordering()
           : scan::is_any(type, {"kprime", "mtf"})        ? read_statements()
                                                          : read_matching();
  }

 private:
  Text text_of(pugi::xml_node field) { return convert_(field, std::nullopt); }
  [[nodiscard]] std::string setting(const char* name) const { return trimmed_text(question_.child(name)); }

  /// Moodle shows it in a list, so angle brackets are text unless they close a tag.
  Text listed_text(pugi::xml_node field) {
    const std::string text = trimmed_text(field.child("text"));
    return holds(text, "</") || scan::contains(text, "<img") || (holds(text, '&') && !holds(text, '<'))
               ? convert_(field, text)
               : Text{text};
  }

  PartsDraft read_typed(PartKind kind) {
    DraftPart part{.kind = kind, .match_case = kind == PartKind::text && parse_yes_no(setting("usecase")) == true};
    for (const pugi::xml_node answer : question_.children("answer")) {
      const std::string text = answer.child("text") ? trimmed_text(answer.child("text")) : answer.text().get();
      const std::string tolerance = kind == PartKind::number ? trimmed_text(answer.child("tolerance")) : "";
      if (!trim(text).empty()) {
        part.answers.push_back(
            moodle_answer(kind, tolerance.empty() || text == "*" ? text : fmt::format("{}:{}", text, tolerance),
                          answer.attribute("fraction").as_double()));
        part.answers.back().feedback = text_of(answer.child("feedback"));
      }
    }
    PartsDraft draft = draft_of_one(std::move(part));
    read_units(draft);
    return draft;
  }

  void read_units(PartsDraft& draft) {
    const std::vector<pugi::xml_node> units = elements_named(question_.child("units"), "unit");
    const auto own = std::ranges::find_if(
        units, [](pugi::xml_node unit) { return unit.child("multiplier").text().as_double(1.0) == 1.0; });
    add_unit(item_, own == units.end() ? "" : trimmed_text(own->child("unit_name")));
    if (!units.empty() &&
        (own == units.end() || units.size() > 1 || question_.child("unitgradingtype").text().as_int() != 0)) {
      draft.warnings.emplace_back("marks the unit too, or takes other units; here the learner types only a number.");
    }
  }

  PartsDraft read_embedded() {
    const pugi::xml_node field = question_.child("questiontext");
    return read_cloze(
        inner_markup(field.child("text")), [&](const std::string& markup) { return convert_(field, markup); }, item_);
  }

  PartsDraft read_matching() {
    std::vector<MatchingPair> pairs;
    for (const pugi::xml_node pair : question_.children("subquestion")) {
      pairs.emplace_back(text_of(pair), listed_text(pair.child("answer")));
    }
    return draft_of_matching(pairs);
  }

  /// The number in a gap is that of its right choice, and it offers the choices of that one's group.
  PartsDraft read_missing_words() {
    std::vector<std::pair<std::string, Text>> choices;
    for (const char* name : {"selectoption", "dragbox"}) {
      for (const pugi::xml_node choice : question_.children(name)) {
        choices.emplace_back(trimmed_text(choice.child("group")), listed_text(choice));
      }
    }
    const std::vector<Gap> gaps = find_gaps(item_.text.source);
    check_part_count(gaps.size());
    PartsDraft draft;
    for (const Gap& gap : gaps) {
      if (gap.number() > choices.size()) {
        throw BadParts::flawed(
            fmt::format("has the gap {}, but only {}.", gap_mark(gap.number()), count_of(choices.size(), "choice")));
      }
      std::vector<Text> offered;
      for (const auto& [group, text] : choices) {
        if (group == choices[gap.number() - 1].first && !text.empty()) {
          offered.push_back(text);
        }
      }
      draft.parts.push_back(draft_of_pick(offered, choices[gap.number() - 1].second));
    }
    number_gaps(item_.text, gaps);
    item_.keeps_order = parse_yes_no(setting("shuffleanswers")) == false;
    return draft;
  }

  PartsDraft read_ordering() {
    std::vector<Text> order;
    for (const pugi::xml_node answer : question_.children("answer")) {
      if (Text entry = text_of(answer); !entry.empty()) {
        add_feedback(item_, entry, text_of(answer.child("feedback")));
        order.push_back(std::move(entry));
      }
    }
    PartsDraft draft = draft_of_ordering(order);
    draft.all_or_nothing = setting("gradingtype") == "ALL_OR_NOTHING";
    if (!draft.all_or_nothing && !scan::is_any(setting("gradingtype"), {"", "0", "ABSOLUTE_POSITION"})) {
      draft.warnings.push_back(fmt::format("is graded by {}; here each entry in its right place earns a mark.",
                                           in_quotes(setting("gradingtype"))));
    }
    const std::size_t shown = question_.child("selectcount").text().as_uint();
    if (scan::is_any(setting("selecttype"), {"RANDOM", "CONTIGUOUS"}) && shown > 0 && shown < order.size()) {
      draft.warnings.emplace_back("shows only some of its entries; here it shows them all.");
    }
    return draft;
  }

  PartsDraft read_statements() {
    PartsDraft draft{.all_or_nothing = setting("scoringmethod").ends_with("onezero")};
    check_part_count(elements_named(question_, "row").size());
    check_part_count(elements_named(question_, "column").size());
    for (const pugi::xml_node row : question_.children("row")) {
      DraftPart part{.kind = PartKind::pick, .prompt = text_of(row.child("optiontext"))};
      add_feedback(item_, part.prompt, text_of(row.child("feedbacktext")));
      for (const pugi::xml_node column : question_.children("column")) {
        const pugi::xml_node weight = question_.find_child([&](pugi::xml_node each) {
          return each.attribute("rownumber").as_int(-1) == row.attribute("number").as_int() &&
                 each.attribute("columnnumber").as_int(-1) == column.attribute("number").as_int();
        });
        part.answers.push_back({text_of(column.child("responsetext")), weight.child("value").text().as_double()});
      }
      draft.parts.push_back(std::move(part));
    }
    if (setting("scoringmethod") == "kprime") {
      draft.warnings.emplace_back("gives half marks for one mistake; here each right statement earns a mark.");
    }
    return draft;
  }

  pugi::xml_node question_;
  const MoodleFieldText& convert_;
  Item& item_;
};

}  // namespace

bool is_moodle_type_with_parts(std::string_view type) {
  return scan::is_any(type, {"shortanswer", "numerical", "cloze", "multianswer", "gapselect", "ddwtos", "ordering",
                             "kprime", "mtf", "matching", "match", "ddmatch"});
}

PartsDraft read_moodle_parts(pugi::xml_node question, const MoodleFieldText& text_of, Item& item) {
  return MoodlePartsReader(question, text_of, item).read();
}

}  // namespace ogive::data
