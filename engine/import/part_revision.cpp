#include "ogive/engine/import/part_revision.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"

namespace ogive::engine {
namespace {

/// What a learner gives for it.
std::string answer_as_given(const data::Part& part, const data::Accepted& accepted) {
  return part.kind == data::PartKind::pick ? part.choices.at(static_cast<std::size_t>(accepted.answer[0] - 'A')).source
                                           : accepted.answer;
}

std::optional<std::string> letter_of_choice(const data::Part& part, const std::string& text) {
  const auto found = std::ranges::find(part.choices, text, &data::Text::source);
  return found == part.choices.end()
             ? std::nullopt
             : std::optional(data::option_label(static_cast<std::size_t>(found - part.choices.begin())));
}

/// Where a stored part now stands: by its prompt, else by its answers, else in its old place if nothing has moved.
std::optional<std::size_t> follow_part(const data::Item& stored, std::size_t place, const data::Item& given) {
  const data::Part& old = stored.parts[place];
  const auto is_same = [&](const data::Part& part) {
    const bool is_alike = (part.kind == data::PartKind::pick) == (old.kind == data::PartKind::pick);
    return is_alike && (!old.prompt.empty() ? part.prompt.source == old.prompt.source
                                            : std::ranges::any_of(old.accepted, [&](const data::Accepted& accepted) {
                                                return !accepted.by_owner &&
                                                       data::mark_part(part, answer_as_given(old, accepted)) > 0;
                                              }));
  };
  if (place < given.parts.size() && is_same(given.parts[place])) {
    return place;
  }
  if (const auto found = std::ranges::find_if(given.parts, is_same); found != given.parts.end()) {
    return static_cast<std::size_t>(found - given.parts.begin());
  }
  return given.parts.size() == stored.parts.size() && given.parts[place].kind == old.kind ? std::optional(place)
                                                                                          : std::nullopt;
}

/// Returns whether the part now accepts it.
bool keep_accepted(const data::Part& old, data::Accepted accepted, data::Part& part) {
  const std::string answer = answer_as_given(old, accepted);
  const int top = data::max_score(part);
  accepted.score = std::max(1, accepted.score * top / data::max_score(old));
  if (part.kind == data::PartKind::pick) {
    accepted.answer = letter_of_choice(part, answer).value_or("");
  }
  if (accepted.answer.empty() || (part.kind == data::PartKind::number && !data::matches(part, accepted, answer))) {
    return false;
  }
  const auto is_it = [&](const data::Accepted& other) {
    return other.answer == accepted.answer && other.tolerance == accepted.tolerance &&
           other.wildcard == accepted.wildcard;
  };
  const auto listed = std::ranges::find_if(part.accepted, is_it);
  if (listed == part.accepted.end()) {
    part.accepted.push_back(std::move(accepted));
  } else if (listed->score < accepted.score) {
    *listed = std::move(accepted);
  }
  return true;
}

/// An answer names a very long choice by its letter, so such choices must stay where they are.
void keep_places_of_long_choices(const data::Part& old, data::Part& part) {
  const auto is_long = [](const data::Text& choice) { return choice.source.size() > data::kLongestTypedAnswer; };
  if (std::ranges::any_of(old.choices, is_long) && std::ranges::is_permutation(old.choices, part.choices)) {
    for (data::Accepted& accepted : part.accepted) {
      accepted.answer = *letter_of_choice(old, answer_as_given(part, accepted));
    }
    part.choices = old.choices;
  }
}

void warn_of_withdrawn_answer(const data::Part& old, const data::Part& part, std::vector<std::string>& warnings) {
  for (const data::Accepted& accepted : old.accepted) {
    const std::string answer = answer_as_given(old, accepted);
    const bool stays =
        part.kind == data::PartKind::pick
            ? std::ranges::count(part.accepted, letter_of_choice(part, answer), &data::Accepted::answer) > 0
            : data::mark_part(part, answer) > 0;
    if (!stays && !accepted.by_owner) {
      warnings.push_back(fmt::format("it no longer accepts {}. A new question needs an id or a text of its own.",
                                     data::in_quotes(answer)));
      return;
    }
  }
}

}  // namespace

std::vector<data::Part> revise_parts(const data::Item& stored, const data::Item& given,
                                     std::vector<std::string>& warnings) {
  std::vector<data::Part> parts = given.parts;
  std::vector<std::string> withdrawn;
  for (std::size_t place = 0; place < stored.parts.size(); ++place) {
    const data::Part& old = stored.parts[place];
    const std::optional<std::size_t> now = follow_part(stored, place, given);
    for (const data::Accepted& accepted : old.accepted) {
      if (accepted.by_owner && !(now && keep_accepted(old, accepted, parts[*now]))) {
        warnings.push_back(fmt::format("the answer {}, which you accepted, has no place in it any more.",
                                       data::in_quotes(answer_as_given(old, accepted))));
      }
    }
    if (now && parts.size() == stored.parts.size()) {
      warn_of_withdrawn_answer(old, parts[stored.kind == data::QuestionKind::ordering ? place : *now], withdrawn);
    }
  }
  for (std::size_t place = 0; place < std::min(parts.size(), stored.parts.size()); ++place) {
    const data::Part& old = stored.parts[place];
    keep_places_of_long_choices(old, parts[place]);
    if (std::ranges::is_permutation(old.accepted, parts[place].accepted)) {
      parts[place].accepted = old.accepted;
    }
  }
  if (!stored.parts.empty() && parts.size() != stored.parts.size()) {
    warnings.emplace_back(
        "it has another number of parts, so earlier responses keep their marks but lose what was typed or picked.");
  }
  warnings.insert(warnings.end(), withdrawn.begin(), withdrawn.begin() + (withdrawn.empty() ? 0 : 1));
  return parts;
}

}  // namespace ogive::engine
