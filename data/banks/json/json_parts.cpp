#include "ogive/data/banks/json/json_parts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kAcceptedMembers =
    "answers accept accepted acceptedanswers acceptableanswers alternatives alternateanswers alternativeanswers";
constexpr std::string_view kPartListMembers = "parts blanks gaps";
constexpr std::string_view kOrderMembers = "order correctorder rightorder correctsequence";
constexpr std::string_view kEntryMembers = "items steps sequence elements options choices answers";
constexpr std::string_view kPairMembers = "pairs matches matchingpairs correctpairs correctmatches";
constexpr std::string_view kLeftMembers = "left leftitems premises prompts terms";
constexpr std::string_view kRightMembers = "right rightitems responses definitions";

/// The first member with content that has one of the spellings.
const JsonValue& member_among(const JsonValue& record, std::string_view spellings) {
  for (const std::string& name : split(spellings, ' ')) {
    if (has_content(record.member({name}))) {
      return record.member({name});
    }
  }
  return record.member({});
}

const JsonValue& either(const JsonValue& first, const JsonValue& second) { return has_content(first) ? first : second; }

Text text_in(const JsonValue& value) {
  return {std::string(trim(json_wording(value))), format_in(value, value.member({"format"}) ? "format" : "textformat")};
}

std::string label_in(const JsonValue& value) { return value.name + value.member({"id", "label", "key"}).text; }

bool is_on(const JsonValue& flag) { return parse_yes_no(flag.text).value_or(false); }

/// The mark that an entry in a list of answers or choices may bear.
const JsonValue& verdict_on(const JsonValue& entry) { return entry.member({"correct", "iscorrect"}); }

class JsonPartsReader {
 public:
  JsonPartsReader(const JsonValue& record, const Text& stem) : record_(record), stem_(stem) {}

  PartsDraft read(WrittenKind kind) {
    const JsonValue& listed = member_among(record_, kPartListMembers);
    PartsDraft draft = !listed.children.empty()          ? read_list(listed, kind)
                       : kind == WrittenKind::ordering   ? read_ordering()
                       : kind == WrittenKind::matching   ? read_matching()
                       : kind == WrittenKind::statements ? read_statements()
                       : kind == WrittenKind::blanks     ? read_filling()
                       : kind == WrittenKind::number     ? draft_of_one(read_part(record_, PartKind::number))
                                                         : draft_of_one(read_part(record_, PartKind::text));
    draft.weights_are_scores = !has_shares_;
    return draft;
  }

 private:
  PartsDraft read_list(const JsonValue& listed, WrittenKind kind) {
    check_part_count(listed.children.size());
    const JsonValue& type = member_for(record_, Role::kind);
    PartsDraft draft{.kind = kind == WrittenKind::ordering   ? QuestionKind::ordering
                             : kind == WrittenKind::matching ? QuestionKind::matching
                                                             : QuestionKind::blanks,
                     .keeps_kind = !type || type.text == "blanks"};
    for (const JsonValue& value : listed.children) {
      const JsonValue& answer = value.is_object() ? member_for(value, Role::key) : value;
      const bool is_number = value.member({"type"})
                                 ? written_kind(value.member({"type"}).text) == WrittenKind::number
                                 : value.member({"tolerance"}) || answer.kind == JsonValue::Kind::number;
      DraftPart part = value.member({"choices", "options"}).children.empty()
                           ? read_part(value, is_number ? PartKind::number : PartKind::text)
                           : read_pick(value);
      part.prompt = text_in(value.member({"prompt", "statement", "question"}));
      part.gap_name = find_gaps(stem_.source).empty() ? value.name + value.member({"name", "id"}).text : "";
      draft.parts.push_back(std::move(part));
    }
    return kind <= WrittenKind::text && draft.parts.size() == 1 ? draft_of_one(std::move(draft.parts[0])) : draft;
  }

  /// From all the members that hold some, since "answer" often stands beside "accepted_answers".
  static std::vector<const JsonValue*> answers_in(const JsonValue& part) {
    std::vector<const JsonValue*> answers;
    const auto add = [&](const JsonValue& member) {
      for (const JsonValue& answer : member.elements()) {
        if (has_content(answer)) {
          answers.push_back(&answer);
        }
      }
    };
    for (const JsonValue& member : part.children) {
      const bool is_key = member_named(member.name).role == Role::key && !scan::starts(member.name, {"solution"}) &&
                          !(member.kind == JsonValue::Kind::boolean && scan::equals(member.name, "correct"));
      if (is_key || spells(member.name, kAcceptedMembers)) {
        add(member);
      }
    }
    if (answers.empty()) {
      add(part.is_object() ? part.member({"value", "solution", "solutions"}) : part);
    }
    check_answer_count(answers.size());
    return answers;
  }

  static const JsonValue& value_of(const JsonValue& answer) {
    return answer.is_object() ? answer.member({"answer", "text", "value", "answertext", "exact"}) : answer;
  }

  /// A "score" is a whole number of marks, and a "weight" a share of the part's.
  void read_marks(const JsonValue& entry, DraftAnswer& answer) {
    const JsonValue& share = entry.member({"weight", "fraction", "percent", "credit"});
    const JsonValue& marks = share ? share : entry.member({"score"});
    std::string_view written = marks.text;
    scan::take_end(written, {"%"});
    const std::optional<double> number = marks ? parse_number(written) : 1.0;
    if (!number) {
      throw BadParts::flawed(fmt::format("has the {} {}, which is no number.", marks.name, in_quotes(marks.text)));
    }
    has_shares_ = has_shares_ || share || *number != std::floor(*number);
    answer.weight = share && *number > 1 ? *number / 100 : *number;
    answer.weight = verdict_on(entry) && !is_on(verdict_on(entry)) ? 0.0 : answer.weight;
    answer.by_owner = is_on(entry.member({"byowner"}));
    answer.feedback = text_in(member_for(entry, Role::explanation));
  }

  static std::optional<DraftAnswer> range_in(const JsonValue& value) {
    const std::vector<JsonValue>& ends = value.member({"range"}).children;
    const JsonValue& low = ends.size() == 2 ? ends[0] : value.member({"min", "minimum", "from"});
    const JsonValue& high = ends.size() == 2 ? ends[1] : value.member({"max", "maximum", "to"});
    return low && high ? std::optional(number_answer(low.text + " to " + high.text)) : std::nullopt;
  }

  static const JsonValue& tolerance_in(const JsonValue& value) {
    return value.member({"tolerance", "margin", "errormargin", "marginoferror", "delta"});
  }

  DraftPart read_part(const JsonValue& value, PartKind kind) {
    DraftPart part{.kind = kind};
    const auto setting = [&](scan::Words names) { return is_on(either(value.member(names), record_.member(names))); };
    part.match_case = setting({"matchcase", "casesensitive", "usecase"});
    for (const JsonValue* entry : answers_in(value)) {
      const JsonValue& written = value_of(*entry);
      std::optional<DraftAnswer> answer = kind == PartKind::number && !written ? range_in(*entry) : std::nullopt;
      if (!answer && !written.is_scalar()) {
        throw BadParts::unfit("has an answer that is neither a text nor a number.");
      }
      if (!answer) {
        answer = kind == PartKind::number
                     ? number_answer(written.text, either(tolerance_in(*entry), tolerance_in(value)).text)
                     : DraftAnswer{.text = {written.text},
                                   .wildcard = is_on(entry->member({"wildcard"})) || setting({"wildcard"})};
      }
      read_marks(*entry, *answer);
      part.answers.push_back(std::move(*answer));
    }
    // Beside an answer, "min" and "max" more likely bound a slider.
    if (kind == PartKind::number && part.answers.empty() && range_in(value)) {
      part.answers.push_back(*range_in(value));
    }
    return part;
  }

  DraftPart read_pick(const JsonValue& value) {
    const std::vector<JsonValue>& choices = value.member({"choices", "options"}).children;
    check_answer_count(choices.size());
    DraftPart part{.kind = PartKind::pick, .match_case = is_on(value.member({"matchcase"}))};
    part.answers = vector_of(choices, [](const JsonValue& choice) {
      return DraftAnswer{.text = text_in(choice),
                         .weight = is_on(verdict_on(choice)) ? 1.0 : 0.0,
                         .feedback = text_in(member_for(choice, Role::explanation))};
    });
    for (const JsonValue* entry : answers_in(value)) {
      const std::string name(trim(value_of(*entry).text));
      const auto position_of = [&](auto name_of_choice) {
        std::size_t at = 0;
        while (at < choices.size() && name_of_choice(at) != name) {
          ++at;
        }
        return at;
      };
      const bool is_index = scan::contains(entry->name, "index");
      std::size_t at = position_of(
          [&](std::size_t each) { return is_index ? std::to_string(each) : part.answers[each].text.source; });
      at = at < choices.size() ? at : position_of([&](std::size_t each) { return label_in(choices[each]); });
      at = at < choices.size() ? at : position_of([](std::size_t each) { return option_label(each % kMostOptions); });
      if (at == choices.size() || name.empty()) {
        throw BadParts::flawed(fmt::format("has the answer {}, which is none of its choices.", in_quotes(name)));
      }
      const Text feedback = part.answers[at].feedback;
      read_marks(*entry, part.answers[at]);
      part.answers[at].feedback = feedback.empty() ? part.answers[at].feedback : feedback;
    }
    return part;
  }

  /// "Fill in the blank" names both one text and several, which only the stem tells apart.
  PartsDraft read_filling() {
    const JsonValue& key = either(member_for(record_, Role::key), member_among(record_, kAcceptedMembers));
    const bool by_name = key.is_object() && !value_of(key);
    if (by_name ||
        (!key.children.empty() && key.is_array() && (count_gaps(stem_.source) > 1 || key.children[0].is_array()))) {
      PartsDraft draft = read_list(key, WrittenKind::blanks);
      draft.keeps_kind = false;
      return draft;
    }
    if (count_gaps(stem_.source) > 1) {
      return draft_of_filling(stem_, split_list(key.text));
    }
    return {.parts = {read_part(record_, PartKind::text)}};
  }

  [[nodiscard]] std::vector<Text> distractors() const {
    return vector_of(member_for(record_, Role::distractors).children, text_in);
  }

  [[nodiscard]] PartsDraft read_ordering() const {
    const JsonValue& order = member_among(record_, kOrderMembers);
    const JsonValue& key = order.kind == JsonValue::Kind::number || !order ? member_for(record_, Role::key) : order;
    const std::vector<JsonValue>& listed = member_among(record_, kEntryMembers).children;
    if (listed.empty()) {
      return draft_of_ordering(vector_of(key.children, text_in), distractors());
    }
    std::vector<Option> options = vector_of(listed, [](const JsonValue& entry) { return Option{text_in(entry)}; });
    const std::vector<Text> as_written = vector_of(options, &Option::text);
    drop_option_labels(options);
    const std::vector<Text> entries = vector_of(options, &Option::text);
    std::vector<std::string> names = key.is_array() ? vector_of(key.children, json_wording) : split_sequence(key.text);
    std::vector<std::string> labels = vector_of(listed, label_in);
    const auto place_of = [](const JsonValue& entry) {
      return entry.member({"correctposition", "correctorder", "position", "order", "rank"}).text;
    };
    if (!has_content(key) && !place_of(listed[0]).empty()) {
      names = labels = vector_of(listed, place_of);
      std::ranges::sort(names, {}, [](const std::string& place) { return leading_number(place, 0); });
    } else if (!has_content(key)) {
      PartsDraft draft = draft_of_ordering(entries, distractors());
      draft.warnings.emplace_back("has no \"order\", so the order in which it lists its entries was taken as right.");
      return draft;
    }
    std::optional<PartsDraft> draft = ordering_by_key(entries, names, labels);
    draft = draft ? draft : ordering_by_key(entries, names, vector_of(as_written, &Text::source));
    if (!draft) {
      throw BadParts::unfit("has an answer that does not list its entries in an order.");
    }
    return *draft;
  }

  static MatchingPair pair_in(const JsonValue& pair) {
    const JsonValue& left =
        pair.member({"left", "prompt", "term", "premise", "question", "item", "statement", "source", "key", "text"});
    const JsonValue& right = pair.member({"right", "match", "definition", "response", "answer", "correctanswer",
                                          "correct", "istrue", "target", "value"});
    if (!pair.name.empty() && pair.is_scalar()) {
      return {{pair.name}, text_in(pair)};
    }
    if (pair.is_object() && pair.children.size() == 1 && pair.children[0].is_scalar() && !left) {
      return right ? MatchingPair({}, text_in(right)) : pair_in(pair.children[0]);
    }
    if (left && right) {
      return {text_in(left), text_in(right)};
    }
    if (pair.children.size() == 2 && (pair.is_array() || !pair.member({"id", "label"}))) {
      return {text_in(pair.children[0]), text_in(pair.children[1])};
    }
    if (!pair.is_scalar()) {
      throw BadParts::unfit("has an entry that is no pair such as [\"France\", \"Paris\"].");
    }
    return split_pair(text_in(pair));
  }

  /// Where the two sides are listed apart, a pair names an entry of each.
  static Text entry_named(const Text& name, const JsonValue& side) {
    check_answer_count(side.children.size());
    for (const JsonValue& entry : side.children) {
      if (text_in(entry) == name || label_in(entry) == name.source) {
        return text_in(entry);
      }
    }
    if (!side.children.empty()) {
      throw BadParts::unfit(fmt::format("pairs {}, which is neither the text nor the id of an entry in {}.",
                                        in_quotes(name.source), in_quotes(side.name)));
    }
    return name;
  }

  [[nodiscard]] PartsDraft read_matching() const {
    const JsonValue& stated = either(member_among(record_, kPairMembers), member_for(record_, Role::key));
    const JsonValue& entries = member_among(record_, kEntryMembers);
    const JsonValue& lefts = has_content(stated)
                                 ? either(member_among(record_, kLeftMembers), record_.member({"items"}))
                                 : record_.member({});
    const JsonValue& rights = has_content(stated)
                                  ? either(member_among(record_, kRightMembers), record_.member({"options", "choices"}))
                                  : record_.member({});
    std::vector<MatchingPair> pairs;
    for (const JsonValue& each : either(stated, entries).children) {
      const auto [left, right] = pair_in(each);
      check_part_count(left.empty() ? 0 : pairs.size());
      pairs.emplace_back(left.empty() ? left : entry_named(left, lefts), entry_named(right, rights));
    }
    for (const std::vector<Text>& more : {vector_of(rights.children, text_in), distractors()}) {
      for (const Text& choice : more) {
        pairs.emplace_back(Text(), choice);
      }
    }
    return draft_of_matching(pairs);
  }

  [[nodiscard]] PartsDraft read_statements() const {
    const std::vector<JsonValue>& listed =
        either(record_.member({"statements"}), member_among(record_, kEntryMembers)).children;
    const std::vector<JsonValue>& key = either(member_for(record_, Role::key), record_.member({"answers"})).children;
    check_part_count(listed.size());
    PartsDraft draft;
    for (std::size_t place = 0; place < listed.size(); ++place) {
      const JsonValue& entry = listed[place];
      const bool is_keyed_apart = entry.is_scalar() && entry.name.size() < 2;
      const auto [statement, verdict] =
          is_keyed_apart ? MatchingPair(text_in(entry), key.size() == listed.size() ? text_in(key[place]) : Text())
                         : pair_in(entry);
      const std::optional<bool> truth = parse_yes_no(verdict.source);
      if (!truth) {
        throw BadParts::unfit(fmt::format("says neither true nor false of statement {}.", place + 1));
      }
      DraftPart& part = draft.parts.emplace_back(draft_of_statement(statement, *truth));
      part.answers[*truth ? 0 : 1].feedback = text_in(member_for(entry, Role::explanation));
    }
    return draft;
  }

  const JsonValue& record_;
  const Text& stem_;
  bool has_shares_ = false;
};

}  // namespace

std::optional<WrittenKind> json_kind_of_parts(const JsonValue& record) {
  if (const JsonValue& type = member_for(record, Role::kind)) {
    return written_kind(type.text);
  }
  const auto lists = [&](scan::Words names) { return !record.member(names).children.empty(); };
  if (has_content(member_for(record, Role::options)) && !lists({"correctorder", "pairs", "blanks"})) {
    return std::nullopt;
  }
  return lists({"blanks"})                                 ? std::optional(WrittenKind::blanks)
         : lists({"pairs"})                                ? std::optional(WrittenKind::matching)
         : lists({"correctorder", "order"})                ? std::optional(WrittenKind::ordering)
         : lists({"statements"})                           ? std::optional(WrittenKind::statements)
         : record.member({"tolerance"})                    ? std::optional(WrittenKind::number)
         : lists({"acceptedanswers", "acceptableanswers"}) ? std::optional(WrittenKind::text)
                                                           : std::nullopt;
}

PartsDraft read_json_parts(const JsonValue& record, WrittenKind kind, const Text& stem) {
  return JsonPartsReader(record, stem).read(kind);
}

PartsDraft parse_json_parts(std::string_view json, WrittenKind kind, const Text& stem) {
  std::vector<JsonValue> values;
  try {
    Problems problems;
    values = parse_json_values(json, "", problems);
  } catch (const Error&) {
    values.clear();
  }
  if (values.size() != 1 || !values[0].is_object()) {
    throw BadParts::flawed(fmt::format("has the parts {}, which are no sound JSON object.", in_quotes(json)));
  }
  return read_json_parts(values[0], kind, stem);
}

bool is_member_of_parts(std::string_view name) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{kAcceptedMembers, kPartListMembers, kOrderMembers, kEntryMembers,
                                              kPairMembers, kLeftMembers, kRightMembers, "statements range"},
      [&](std::string_view spellings) { return spells(name, spellings); });
}

}  // namespace ogive::data
