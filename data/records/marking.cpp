#include "ogive/data/records/marking.hpp"

#include <algorithm>
#include <bit>

#include "ogive/data/records/typed_answer.hpp"

namespace ogive::data {
namespace {

int sum_of_parts(const Item& item) {
  int sum = 0;
  for (const Part& part : item.parts) {
    sum += max_score(part);
  }
  return sum;
}

std::optional<Outcome> mark_typed(const Item& item, std::string_view typed) {
  const std::vector<std::string> answers = split_answer(typed, item.parts.size());
  if (typed.empty() || answers.size() != item.parts.size()) {
    return std::nullopt;
  }
  int score = 0;
  for (std::size_t place = 0; place < answers.size(); ++place) {
    const Part& part = item.parts[place];
    if (part.kind == PartKind::pick && !answers[place].empty() && !find_choice(part, answers[place])) {
      return std::nullopt;
    }
    score += mark_part(part, answers[place]);
  }
  return item.part_marks.value_or(true) ? outcome_of(score, sum_of_parts(item)) : right_if(score == sum_of_parts(item));
}

}  // namespace

int max_score(const Part& part) {
  return part.accepted.empty() ? 1 : std::ranges::max_element(part.accepted, {}, &Accepted::score)->score;
}

int max_score(const Item& item, MultiSelect rule) {
  if (!item.parts.empty()) {
    return item.part_marks.value_or(true) ? sum_of_parts(item) : 1;
  }
  if (item.key.empty()) {
    return item.bare_max_score;
  }
  return item.part_marks.value_or(rule == MultiSelect::part_marks) ? static_cast<int>(item.key.size()) : 1;
}

int mark_part(const Part& part, std::string_view answer) {
  int score = 0;
  for (const Accepted& accepted : part.accepted) {
    score = accepted.score > score && matches(part, accepted, answer) ? accepted.score : score;
  }
  return score;
}

std::optional<Outcome> mark(const Item& item, Choice answer, std::string_view typed, MultiSelect rule) {
  if (!item.parts.empty()) {
    return mark_typed(item, typed);
  }
  if (answer.empty() || item.key.empty()) {
    return std::nullopt;
  }
  const int top = max_score(item, rule);
  if (top == 1) {
    return right_if(answer == item.key);
  }
  const int too_many = std::max(0, static_cast<int>(answer.size()) - top);
  return outcome_of(std::popcount(answer.bits() & item.key.bits()) - too_many, top);
}

}  // namespace ogive::data
