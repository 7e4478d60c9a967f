#include "ogive/engine/session/part_answers.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unicode.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/shuffle.hpp"

namespace ogive::engine {
namespace {

std::vector<std::string> answers_to_parts(const data::Item& item, const SessionAnswer& answer) {
  if (!answer.parts.empty()) {
    return answer.parts;
  }
  std::string letters = answer.letters;
  std::erase_if(letters, [](char c) { return c == ' ' || c == ',' || c == ';'; });
  const bool all_picks =
      std::ranges::count(item.parts, data::PartKind::pick, &data::Part::kind) == std::ssize(item.parts);
  if (all_picks && letters.size() == item.parts.size() && letters.find('|') == std::string::npos) {
    return data::vector_of(letters, [](char letter) { return std::string(1, letter); });
  }
  return data::split_answer(answer.letters, item.parts.size());
}

bool is_one_line_of_text(std::string_view text) {
  while (!text.empty()) {
    const data::Character character = data::first_character(text);
    if (character.code < ' ' || (character.code >= 0x7f && character.code < 0xa0)) {
      return false;
    }
    text.remove_prefix(character.bytes);
  }
  return true;
}

/// A letter is that of a choice as it was shown.
std::string stored_part(const data::Item& item, std::size_t place, const data::SessionRules& rules,
                        std::string_view given) {
  const data::Part& part = item.parts[place];
  const auto refuse = [&](std::string_view cause) {
    return data::Error::invalid(fmt::format("{}question {} {}",
                                            item.parts.size() > 1 ? fmt::format("part {} of ", place + 1) : "",
                                            data::in_quotes(item.id), cause));
  };
  if (given.size() > data::kLongestTypedAnswer || !is_one_line_of_text(given)) {
    throw refuse(fmt::format("takes one line of text, of at most {} bytes", data::kLongestTypedAnswer));
  }
  if (given.empty() || part.kind == data::PartKind::text) {
    return std::string(given);
  }
  if (part.kind == data::PartKind::number) {
    if (data::numbers_meant(given).empty()) {
      throw refuse(
          fmt::format("takes a number without a unit, such as 12.5, but the answer is {}", data::in_quotes(given)));
    }
    return std::string(given);
  }
  const std::vector<std::size_t> shown = shown_choices(item, place, rules);
  for (std::size_t letter = 0; letter < shown.size(); ++letter) {
    if (data::Choice::parse(given) == data::Choice::of(letter)) {
      return data::choice_name(part, shown[letter]);
    }
  }
  if (const std::optional<std::size_t> choice = data::find_choice(part, given)) {
    return data::choice_name(part, *choice);
  }
  throw refuse(fmt::format("takes one of A to {}, but the answer is {}", data::option_label(shown.size() - 1),
                           data::in_quotes(given)));
}

}  // namespace

std::string typed_answer(const data::Item& item, const data::SessionRules& rules, const SessionAnswer& answer) {
  std::vector<std::string> answers = answers_to_parts(item, answer);
  if (answers.size() != item.parts.size()) {
    throw data::Error::invalid(fmt::format("question {} has {}, but the answer has {}{}", data::in_quotes(item.id),
                                           data::count_of(item.parts.size(), "part"), answers.size(),
                                           answer.parts.empty() ? "; separate them with |" : ""));
  }
  for (std::size_t place = 0; place < answers.size(); ++place) {
    answers[place] = stored_part(item, place, rules, data::trim(answers[place]));
    const auto earlier = std::span(answers).first(place);
    if (item.kind == data::QuestionKind::ordering && !answers[place].empty() &&
        std::ranges::count(earlier, answers[place]) > 0) {
      throw data::Error::invalid(
          fmt::format("question {} is an ordering, so each choice can be in only one place", data::in_quotes(item.id)));
    }
  }
  std::string typed = data::join_answer(answers);
  if (typed.empty()) {
    throw data::Error::invalid(fmt::format("the answer to question {} is empty", data::in_quotes(item.id)));
  }
  return typed;
}

std::vector<QuestionPart> present_parts(const data::Item& item, const data::SessionRules& rules) {
  std::vector<QuestionPart> parts;
  parts.reserve(item.parts.size());
  for (const data::Part& part : item.parts) {
    parts.push_back({.kind = part.kind,
                     .prompt = part.prompt,
                     .choices = data::vector_of(shown_choices(item, parts.size(), rules),
                                                [&](std::size_t choice) { return part.choices[choice]; })});
  }
  return parts;
}

std::vector<ReviewedPart> review_parts(const data::Item& item, const data::SessionRules& rules,
                                       const std::string& typed) {
  std::vector<std::string> answers = data::split_answer(typed, item.parts.size());
  answers.resize(item.parts.size());
  std::vector<ReviewedPart> parts;
  for (std::size_t place = 0; place < answers.size(); ++place) {
    const data::Part& part = item.parts[place];
    const std::vector<std::size_t> shown = shown_choices(item, place, rules);
    const auto letter_of = [&](std::optional<std::size_t> choice) {
      const auto found = std::ranges::find(shown, choice.value_or(shown.size()));
      return found == shown.end() ? "" : data::option_label(static_cast<std::size_t>(found - shown.begin()));
    };
    const bool pick = part.kind == data::PartKind::pick;
    ReviewedPart& reviewed = parts.emplace_back(
        ReviewedPart{.answer = pick ? letter_of(data::find_choice(part, answers[place])) : answers[place],
                     .score = data::mark_part(part, answers[place]),
                     .max_score = data::max_score(part)});
    for (const data::Accepted& accepted : part.accepted) {
      if (accepted.score == reviewed.max_score) {
        reviewed.accepted.push_back(pick ? letter_of(static_cast<std::size_t>(accepted.answer.front() - 'A'))
                                         : data::describe(accepted));
      }
    }
  }
  return parts;
}

}  // namespace ogive::engine
