#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

using Elements = std::vector<pugi::xml_node>;

bool is_qti1_response(pugi::xml_node node) {
  return scan::is_any(local_name(node), {"response_lid", "response_str", "response_num"});
}

/// The elements below `parent` that pass the test, but none within those or within a <not>.
Elements elements_where(pugi::xml_node parent, bool (*test)(pugi::xml_node)) {
  Elements found;
  for (const pugi::xml_node child : parent) {
    if (test(child)) {
      found.push_back(child);
    } else if (local_name(child) != "not") {
      std::ranges::copy(elements_where(child, test), std::back_inserter(found));
    }
  }
  return found;
}

/// Blackboard sets no score, and only shows the feedback named "correct".
double reward_of(pugi::xml_node condition) {
  const auto is_praise = [](pugi::xml_node shown) {
    return scan::equals(shown.attribute("linkrefid").value(), "correct");
  };
  return elements_named(condition, "setvar").empty() &&
                 std::ranges::any_of(elements_named(condition, "displayfeedback"), is_praise)
             ? 100
             : points_of(condition);
}

/// A <respcondition>.
struct Qti1Rule {
  pugi::xml_node element;
  Elements tests;
  double reward = 0.0;
};

class Qti1PartsReader {
 public:
  Qti1PartsReader(pugi::xml_node element, std::string_view kind, TextWriter& writer, Item& item)
      : element_(element), kind_(kind), writer_(writer), item_(item) {
    for (const pugi::xml_node condition : elements_named(element, "respcondition")) {
      const auto is_test = [](pugi::xml_node node) { return local_name(node).starts_with("var"); };
      rules_.push_back(
          {condition, elements_where(child_named(condition, "conditionvar"), is_test), reward_of(condition)});
    }
  }

  PartsDraft read() {
    if (responses_.empty()) {
      return {};
    }
    check_part_count(responses_.size());
    for (const char* name : {"response_label", "respcondition", "varequal", "vargte", "vargt", "itemfeedback"}) {
      check_answer_count(elements_named(element_, name).size());
    }
    PartsDraft draft = scan::equals(responses_[0].attribute("rcardinality").value(), "Ordered") ? read_ordering()
                       : scan::contains(kind_, "jumbled")                                       ? read_jumble()
                       : scan::contains(kind_, "matching")                                      ? read_matching()
                                                                                                : read_blanks();
    const auto marks_one_part = [&](const Qti1Rule& rule) {
      return rule.reward > 0 && !rule.tests.empty() && std::ranges::all_of(rule.tests, [&](pugi::xml_node test) {
               return draft.kind == QuestionKind::ordering ? rule.tests.size() == 1
                                                           : respident_of(test) == respident_of(rule.tests[0]);
             });
    };
    const std::optional<bool> stated =
        parse_yes_no(trimmed_text(child_named(child_named(element_, "itemmetadata"), "bbmd_partialcredit")));
    draft.all_or_nothing = !stated.value_or(std::ranges::any_of(rules_, marks_one_part));
    read_feedback();
    std::ranges::move(warnings_, std::back_inserter(draft.warnings));
    return draft;
  }

 private:
  static std::string_view ident_of(pugi::xml_node node) { return trim(node.attribute("ident").value()); }
  static std::string_view respident_of(pugi::xml_node test) { return trim(test.attribute("respident").value()); }

  [[nodiscard]] bool is_about(pugi::xml_node test, std::string_view response) const {
    return respident_of(test) == response || (responses_.size() == 1 && !scan::contains(kind_, "jumbled"));
  }

  Text material_of(pugi::xml_node parent) {
    Text text;
    append_material(parent, writer_, text, [](pugi::xml_node node) {
      return is_qti1_response(node) ||
             scan::is_any(node.attribute("class").value(), {"RESPONSE_BLOCK", "RIGHT_MATCH_BLOCK"});
    });
    return text;
  }

  Text text_of_label(pugi::xml_node label) {
    const Text text = material_of(label);
    return text.empty() ? Text{trimmed_text(label)} : text;
  }

  /// The labels of a response, each with what it earns as the answer to `respident`.
  DraftPart read_pick(pugi::xml_node response, std::string_view respident) {
    const Elements labels = elements_named(response, "response_label");
    if (scan::equals(response.attribute("rcardinality").value(), "Multiple") && !scan::contains(kind_, "jumbled")) {
      throw BadParts::unfit("has a part in which several choices must be ticked.");
    }
    DraftPart part{.kind = PartKind::pick, .worth = 0.0};
    part.answers = vector_of(labels, [&](pugi::xml_node label) { return DraftAnswer{text_of_label(label), 0.0}; });
    for (const Qti1Rule& rule : rules_) {
      for (const pugi::xml_node test : rule.tests) {
        if (rule.reward <= 0 || !is_about(test, respident) || trimmed_text(test).empty()) {
          continue;
        }
        const auto at =
            static_cast<std::size_t>(std::ranges::find(labels, trimmed_text(test), ident_of) - labels.begin());
        if (at == labels.size()) {
          throw BadParts::unfit(
              fmt::format("gives marks for {}, which is none of its choices.", in_quotes(trimmed_text(test))));
        }
        part.answers[at].weight = std::max(part.answers[at].weight, rule.reward);
        part.worth = std::max(part.worth, rule.reward);
      }
    }
    return part;
  }

  /// Canvas lists a blank's accepted answers as if they were choices, and names only the first in its rule.
  DraftPart read_listed_blank(pugi::xml_node response) {
    DraftPart part = read_pick(response, ident_of(response));
    const Elements labels = elements_named(response, "response_label");
    if (labels.empty() || scan::is_any(labels[0].attribute("answer_type").value(), {"dropdown", "wordbank"})) {
      return part;
    }
    const std::string_view rule = labels[0].attribute("scoring_algorithm").value();
    if (rule == "TextRegex") {
      throw BadParts::unfit("is marked by a regular expression.");
    }
    if (rule == "TextCloseEnough") {
      warnings_.emplace_back("forgives misspellings; here only the listed answers are accepted.");
    }
    part.kind = PartKind::text;
    part.worth = part.worth > 0 ? part.worth : 100.0 / static_cast<double>(responses_.size());
    for (DraftAnswer& answer : part.answers) {
      const std::string words = bare_words(answer.text);
      answer = rule == "TextContainsAnswer" ? contained_answer(words) : DraftAnswer{{words}};
    }
    return part;
  }

  /// A rule may name the number that is meant, a range, or both.
  static void add_numbers(const Elements& tests, std::vector<DraftAnswer>& answers) {
    std::optional<double> low;
    std::optional<double> high;
    for (const pugi::xml_node test : tests) {
      const DraftAnswer number = number_answer(trimmed_text(test));
      if (local_name(test) == "varequal") {
        answers.push_back(number);
      } else {
        (local_name(test).starts_with("vargt") ? low : high) = parse_number(number.text.source);
      }
      if (low && high) {
        answers.push_back(number_between(*std::exchange(low, {}), *std::exchange(high, {})));
      }
    }
    if (low || high) {
      throw BadParts::unfit("accepts a range of numbers with only one end.");
    }
    const std::vector<DraftAnswer> all = answers;
    std::erase_if(answers, [&](const DraftAnswer& answer) {
      return answer.tolerance == 0 && std::ranges::any_of(all, [&](const DraftAnswer& range) {
               return range.tolerance > 0 && parse_number(range.text.source) == parse_number(answer.text.source);
             });
    });
    answers.erase(std::unique(answers.begin(), answers.end(),
                              [](const DraftAnswer& first, const DraftAnswer& second) {
                                return first.tolerance == second.tolerance &&
                                       parse_number(first.text.source) == parse_number(second.text.source);
                              }),
                  answers.end());
  }

  DraftPart read_typed(pugi::xml_node response) {
    const Elements fields = elements_named(response, "render_fib");
    const bool is_number =
        local_name(response) == "response_num" || scan::contains(kind_, "numeric") ||
        (!fields.empty() && scan::is_any(fields[0].attribute("fibtype").value(), {"Decimal", "Integer", "Scientific"}));
    DraftPart part{.kind = is_number ? PartKind::number : PartKind::text, .worth = 0.0};
    for (const Qti1Rule& rule : rules_) {
      Elements tests = rule.reward > 0 ? rule.tests : Elements();
      std::erase_if(tests, [&](pugi::xml_node test) {
        return !is_about(test, ident_of(response)) || trimmed_text(test).empty();
      });
      std::vector<DraftAnswer> answers;
      for (const pugi::xml_node test : tests) {
        const std::string_view name = local_name(test);
        const bool contains = name == "varsubstring" || scan::equals(test.attribute("setmatch").value(), "Contains");
        if (is_number ? !scan::is_any(name, {"varequal", "vargt", "vargte", "varlt", "varlte"})
                      : name != "varequal" && !contains) {
          throw BadParts::unfit(fmt::format("is marked by the rule {}, which ogive lacks.", in_quotes(name)));
        }
        if (!is_number) {
          answers.push_back(contains ? contained_answer(trimmed_text(test)) : DraftAnswer{{trimmed_text(test)}});
          part.match_case = part.match_case || scan::equals(test.attribute("case").value(), "Yes");
        }
      }
      if (is_number) {
        add_numbers(tests, answers);
      }
      for (DraftAnswer& answer : answers) {
        answer.weight = rule.reward;
        part.worth = std::max(part.worth, rule.reward);
        part.answers.push_back(std::move(answer));
      }
    }
    return part;
  }

  /// The gaps have names in the stem, or stand where the responses do, or follow texts of their own.
  PartsDraft read_blanks() {
    item_.text = material_of(presentation_);
    PartsDraft draft;
    bool is_named = false;
    for (const pugi::xml_node response : responses_) {
      DraftPart& part = draft.parts.emplace_back(local_name(response) != "response_lid" ? read_typed(response)
                                                 : kind_ == "fill_in_multiple_blanks_question"
                                                     ? read_listed_blank(response)
                                                     : read_pick(response, ident_of(response)));
      part.prompt = material_of(response);
      std::string_view ident = ident_of(response);
      scan::take(ident, {"response_"});
      for (const Gap& gap : find_possible_gaps(item_.text.source)) {
        if (!gap.name.empty() && (gap.name == ident || (gap.name == part.prompt.source && part.gap_name.empty()))) {
          part.gap_name = gap.name;
          is_named = true;
        }
      }
    }
    if (!is_named && draft.parts.size() > 1 && !item_.text.empty() &&
        std::ranges::none_of(draft.parts, &Text::empty, &DraftPart::prompt)) {
      return draft;
    }
    for (std::size_t place = 0; place < draft.parts.size(); ++place) {
      DraftPart& part = draft.parts[place];
      part.prompt = {};
      part.gap_name = is_named && part.gap_name.empty() ? ident_of(responses_[place]) : part.gap_name;
    }
    const bool shows_blanks = count_gaps(item_.text.source) > 0;
    if (!is_named && draft.parts.size() == 1 && draft.parts[0].kind != PartKind::pick && shows_blanks) {
      return draft_of_one(std::move(draft.parts[0]));
    }
    if (!is_named && !shows_blanks) {
      item_.text = stem_with_gaps();
    }
    return draft;
  }

  Text stem_with_gaps() {
    Text stem;
    std::size_t gaps = 0;
    append_material(presentation_, writer_, stem, [&](pugi::xml_node node) {
      const bool is_field = local_name(node) == "render_fib" && elements_named(node, "response_label").empty();
      const bool is_gap = is_field || scan::is_any(local_name(node), {"render_choice", "response_label"});
      if (is_gap) {
        add_paragraph(stem, {gap_mark(++gaps)});
      }
      return is_gap;
    });
    for (std::size_t gap = 1; gap <= std::min(gaps, kMostParts); ++gap) {
      const std::string mark = gap_mark(gap);
      if (gaps > 1 || !stem.source.ends_with(mark)) {
        boost::replace_first(stem.source, "\n\n" + mark, " " + mark);
        boost::replace_first(stem.source, mark + "\n\n", mark + " ");
      }
    }
    return stem;
  }

  /// Blackboard keeps a pair's left side beside its response, and all the right sides in a block of their own.
  PartsDraft read_matching() {
    item_.text = material_of(presentation_);
    std::vector<Text> rights;
    for (const pugi::xml_node flow : presentation_.find_node(
             [](pugi::xml_node node) { return scan::equals(node.attribute("class").value(), "RIGHT_MATCH_BLOCK"); })) {
      if (flow.type() == pugi::node_element) {
        rights.push_back(material_of(flow));
      }
    }
    PartsDraft draft{.kind = QuestionKind::matching};
    for (const pugi::xml_node response : responses_) {
      DraftPart& part = draft.parts.emplace_back(read_pick(response, ident_of(response)));
      part.prompt = material_of(rights.empty() ? response : response.parent());
      for (std::size_t choice = 0; choice < std::min(rights.size(), part.answers.size()); ++choice) {
        part.answers[choice].text = rights[choice];
      }
    }
    return draft;
  }

  PartsDraft read_jumble() {
    item_.text = material_of(presentation_);
    PartsDraft draft;
    for (const Qti1Rule& rule : rules_) {
      for (const pugi::xml_node test : rule.reward > 0 ? rule.tests : Elements()) {
        if (std::ranges::count(draft.parts, respident_of(test), &DraftPart::gap_name) == 0) {
          check_part_count(draft.parts.size() + 1);
          draft.parts.emplace_back(read_pick(responses_[0], respident_of(test))).gap_name = respident_of(test);
        }
      }
    }
    return draft;
  }

  PartsDraft read_ordering() {
    append_material(presentation_, writer_, item_.text);
    const Elements labels = elements_named(responses_[0], "response_label");
    const auto best = std::ranges::max_element(
        rules_, {}, [](const Qti1Rule& rule) { return std::pair(rule.reward, rule.tests.size()); });
    Elements tests = best == rules_.end() || best->reward <= 0 ? Elements() : best->tests;
    std::ranges::stable_sort(tests, {}, [](pugi::xml_node test) { return test.attribute("index").as_int(); });
    const std::optional<PartsDraft> draft = ordering_by_key(
        vector_of(labels, [&](pugi::xml_node label) { return text_of_label(label); }), vector_of(tests, trimmed_text),
        vector_of(labels, [](pugi::xml_node label) { return std::string(ident_of(label)); }));
    if (!draft || responses_.size() > 1) {
      throw BadParts::unfit("has no rule that lists its entries in one order.");
    }
    return *draft;
  }

  /// The answer that brings this feedback up, if it is only one.
  Text answer_that_shows(std::string_view feedback) {
    for (const Qti1Rule& rule : rules_) {
      const auto shows_it = [&](pugi::xml_node shown) { return shown.attribute("linkrefid").value() == feedback; };
      if (rule.tests.size() == 1 && std::ranges::any_of(elements_named(rule.element, "displayfeedback"), shows_it)) {
        const std::string value = trimmed_text(rule.tests[0]);
        const Elements labels = elements_named(presentation_, "response_label");
        const auto label = std::ranges::find(labels, value, ident_of);
        return label == labels.end() ? Text{value} : text_of_label(*label);
      }
    }
    return {};
  }

  void read_feedback() {
    for (const pugi::xml_node feedback : elements_named(element_, "itemfeedback")) {
      const std::string_view ident = ident_of(feedback);
      if (mentions_any(ident, {"incorrect", "wrong"})) {
        continue;
      }
      if (const Text answer = scan::starts(ident, {"correct"}) ? Text() : answer_that_shows(ident); answer.empty()) {
        append_material(feedback, writer_, item_.explanation);
      } else {
        add_feedback(item_, answer, material_of(feedback));
      }
    }
  }

  pugi::xml_node element_;
  std::string_view kind_;
  TextWriter& writer_;
  Item& item_;
  pugi::xml_node presentation_ = child_named(element_, "presentation");
  Elements responses_ = elements_where(presentation_, is_qti1_response);
  std::vector<Qti1Rule> rules_;
  std::vector<std::string> warnings_;
};

}  // namespace

PartsDraft read_qti1_parts(pugi::xml_node element, std::string_view kind, TextWriter& writer, Item& item) {
  return Qti1PartsReader(element, kind, writer, item).read();
}

}  // namespace ogive::data
