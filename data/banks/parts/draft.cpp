#include "ogive/data/banks/parts/draft.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/banks/parts/whole_scores.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool stands_for_any_answer(const DraftAnswer& answer) { return answer.wildcard && answer.text.source == "*"; }

Accepted accepted_as(const DraftAnswer& answer, std::string written) {
  return {.answer = std::move(written),
          .tolerance = answer.tolerance,
          .wildcard = answer.wildcard,
          .score = static_cast<int>(answer.weight),
          .by_owner = answer.by_owner};
}

/// Choices that read alike are one, and earn the most that any of them does.
void add_choices(const DraftPart& draft, Part& part) {
  std::vector<DraftAnswer> choices;
  for (const DraftAnswer& answer : draft.answers) {
    const auto same = std::ranges::find(choices, answer.text, &DraftAnswer::text);
    if (same == choices.end()) {
      choices.push_back(answer);
    } else {
      same->weight = std::max(same->weight, answer.weight);
    }
  }
  for (const DraftAnswer& choice : choices) {
    if (choice.weight > 0 && part.choices.size() < kMostOptions) {
      part.accepted.push_back(accepted_as(choice, option_label(part.choices.size())));
    }
    part.choices.push_back(choice.text);
  }
}

void add_typed_answers(const DraftPart& draft, Part& part, std::vector<std::string>& warnings) {
  std::set<std::tuple<std::string_view, double, bool, double>> seen;
  for (const DraftAnswer& answer : draft.answers) {
    if (answer.weight > 0 && draft.kind == PartKind::number && answer.wildcard) {
      warnings.emplace_back("gives marks for any number at all, which was left out.");
    } else if (answer.weight > 0 && !trim(answer.text.source).empty() &&
               seen.emplace(answer.text.source, answer.tolerance, answer.wildcard, answer.weight).second) {
      part.accepted.push_back(accepted_as(answer, answer.text.source));
    }
  }
}

/// Quiz systems take the first answer that fits, so they can make an exception. Here the best one counts.
void warn_of_exceptions(const DraftPart& draft, const Part& part, std::vector<std::string>& warnings) {
  for (auto answer = draft.answers.begin(); answer != draft.answers.end(); ++answer) {
    const bool is_exception = std::any_of(answer + 1, draft.answers.end(), [&](const DraftAnswer& later) {
      return later.weight > answer->weight && matches(part, accepted_as(later, later.text.source), answer->text.source);
    });
    if (is_exception) {
      warnings.push_back(fmt::format("gives less for {} than for an answer that includes it; here it earns as much.",
                                     in_quotes(answer->text.source)));
      return;
    }
  }
}

void add_all_feedback(const PartsDraft& draft, Item& item) {
  for (std::size_t place = 0; place < draft.parts.size(); ++place) {
    for (const DraftAnswer& answer : draft.parts[place].answers) {
      Text label = stands_for_any_answer(answer) ? Text{"Any other answer"} : answer.text;
      label.source = describe({.answer = label.source, .tolerance = answer.tolerance});
      label.source.insert(0, draft.parts.size() > 1 ? fmt::format("({}) ", place + 1) : "");
      add_feedback(item, label, answer.feedback);
    }
  }
}

}  // namespace

PartsDraft draft_of_one(DraftPart part) {
  return {.kind = part.kind == PartKind::number ? QuestionKind::number : QuestionKind::text,
          .parts = {std::move(part)}};
}

DraftPart draft_of_pick(const std::vector<Text>& choices, const Text& right) {
  check_answer_count(choices.size());
  DraftPart part{.kind = PartKind::pick};
  part.answers.reserve(choices.size());
  for (const Text& choice : choices) {
    part.answers.push_back({.text = choice, .weight = choice == right ? 1.0 : 0.0});
  }
  return part;
}

PartsDraft draft_of_matching(const std::vector<MatchingPair>& pairs) {
  std::vector<Text> choices;
  for (const bool paired : {true, false}) {
    for (const auto& [left, right] : pairs) {
      if (left.empty() != paired && !right.empty()) {
        choices.push_back(right);
      }
    }
  }
  PartsDraft draft{.kind = QuestionKind::matching};
  for (const auto& [left, right] : pairs) {
    if (!left.empty()) {
      check_part_count(draft.parts.size() + 1);
      draft.parts.emplace_back(draft_of_pick(choices, right)).prompt = left;
    }
  }
  return draft;
}

PartsDraft draft_of_ordering(const std::vector<Text>& order, const std::vector<Text>& distractors) {
  check_part_count(order.size());
  std::vector<Text> choices = order;
  choices.insert(choices.end(), distractors.begin(), distractors.end());
  PartsDraft draft{.kind = QuestionKind::ordering};
  draft.parts.reserve(order.size());
  for (const Text& right : order) {
    draft.parts.push_back(draft_of_pick(choices, right));
  }
  return draft;
}

DraftPart draft_of_statement(Text statement, bool is_true) {
  DraftPart part = draft_of_pick({{"Yes"}, {"No"}}, {is_true ? "Yes" : "No"});
  part.prompt = std::move(statement);
  return part;
}

void check_part_count(std::size_t parts) {
  if (parts > kMostParts) {
    throw BadParts::unfit(fmt::format("is past the limit of {} parts.", kMostParts));
  }
}

void check_answer_count(std::size_t answers) {
  constexpr std::size_t kMostAnswers = 1000;
  if (answers > kMostAnswers) {
    throw BadParts::unfit(fmt::format("is past the limit of {}.", count_of(kMostAnswers, "listed answer")));
  }
}

std::vector<std::string> finish_parts(PartsDraft draft, Item& item) {
  check_part_count(draft.parts.size());
  for (const DraftPart& part : draft.parts) {
    check_answer_count(part.answers.size());
  }
  item.kind = draft.kind;
  if (draft.kind == QuestionKind::blanks) {
    place_gaps(item.text, draft.parts);
  }
  if (draft.kind == QuestionKind::blanks && !draft.keeps_kind && draft.parts.size() == 1 &&
      draft.parts[0].kind != PartKind::pick && draft.parts[0].prompt.empty()) {
    item.kind = draft_of_one({.kind = draft.parts[0].kind}).kind;
    show_gap_as_blank(item.text);
  }
  add_all_feedback(draft, item);
  make_scores_whole(draft);
  item.parts.clear();
  for (const DraftPart& each : draft.parts) {
    Part& part = item.parts.emplace_back(Part{.kind = each.kind, .prompt = each.prompt, .match_case = each.match_case});
    if (each.kind == PartKind::pick) {
      add_choices(each, part);
    } else {
      add_typed_answers(each, part, draft.warnings);
    }
    if (each.kind != PartKind::pick && !draft.weights_are_scores) {
      warn_of_exceptions(each, part, draft.warnings);
    }
  }
  if (draft.all_or_nothing && item.parts.size() > 1) {
    item.part_marks = false;
  }
  if (!draft.weights_are_scores && !item.points && max_score(item, {}) > std::ssize(item.parts)) {
    item.points = static_cast<double>(item.parts.size());
  }
  return std::move(draft.warnings);
}

void add_feedback(Item& item, const Text& answer, const Text& feedback) {
  if (trim(feedback.source).empty()) {
    return;
  }
  Text both{answer.source + ":", answer.format};
  add_paragraph(both, feedback);
  if (!holds(answer.source, '\n') && !holds(feedback.source, '\n')) {
    both.source.replace(both.source.find("\n\n"), 2, " ");
  }
  add_paragraph(item.explanation, both);
}

void add_unit(Item& item, std::string_view unit) {
  if (!trim(unit).empty()) {
    add_paragraph(item.text, {fmt::format("Unit: {}", trim(unit))});
  }
}

}  // namespace ogive::data
