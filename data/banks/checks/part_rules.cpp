#include "ogive/data/banks/checks/part_rules.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

void check_all_differ(const std::vector<Text>& texts, std::string_view noun) {
  std::set<std::string_view> seen;
  for (const Text& text : texts) {
    if (text.empty()) {
      throw BadParts::unfit(fmt::format("has {} without text.", noun));
    }
    if (!seen.insert(text.source).second) {
      throw BadParts::unfit(fmt::format("has {} twice: {}.", noun, in_quotes(text.source)));
    }
  }
}

/// `where` is empty, or " in part 2".
void check_one_part(const Part& part, std::string_view where) {
  if (part.choices.size() > kMostOptions) {
    throw BadParts::unfit(fmt::format("is past the limit of {} choices{}.", kMostOptions, where));
  }
  if (part.accepted.empty()) {
    throw BadParts::unfit(fmt::format("has no accepted answer{}.", where));
  }
  if (part.kind == PartKind::pick && part.choices.size() < 2) {
    throw BadParts::unfit(fmt::format("has only one choice{}.", where));
  }
  check_all_differ(part.choices, "a choice");
  for (const Accepted& accepted : part.accepted) {
    if (accepted.answer.size() > kLongestTypedAnswer) {
      throw BadParts::unfit(fmt::format("has an answer{} past the limit of {} bytes.", where, kLongestTypedAnswer));
    }
    if (!(accepted.tolerance >= 0 && std::isfinite(accepted.tolerance))) {
      throw BadParts::flawed(
          fmt::format("has the tolerance {}{}, which must be 0 or more.", accepted.tolerance, where));
    }
    if (!accepted.wildcard && part.kind != PartKind::pick && !matches(part, accepted, accepted.answer)) {
      throw BadParts::flawed(
          fmt::format("has the answer {}{}, which nobody can type.", in_quotes(accepted.answer), where));
    }
  }
}

void check_gaps(const Item& item) {
  if (std::ranges::none_of(item.parts, &Text::empty, &Part::prompt)) {
    return;
  }
  const std::vector<Gap> gaps = find_gaps(item.text.source);
  for (const Gap& gap : gaps) {
    if (gap.number() > item.parts.size()) {
      throw BadParts::flawed(fmt::format("has the gap {}, but answers for only {}.", gap_mark(gap.number()),
                                         count_of(item.parts.size(), "gap")));
    }
  }
  for (std::size_t number = 1; number <= item.parts.size(); ++number) {
    const auto count = std::ranges::count(gaps, number, &Gap::number);
    if (count == 0) {
      throw BadParts::flawed(fmt::format("has no gap {} in its text for part {}.", gap_mark(number), number));
    }
    if (count > 1) {
      throw BadParts::unfit(fmt::format("has {} more than once in its text.", gap_mark(number)));
    }
  }
}

void check_shape_of_kind(const Item& item) {
  const Part& first = item.parts.front();
  const auto require = [&](bool holds, std::string_view shape) {
    if (!holds) {
      throw BadParts::unfit(fmt::format("is of the kind {}, which needs {}.", in_quotes(name_of(item.kind)), shape));
    }
  };
  const bool all_picks = std::ranges::count(item.parts, PartKind::pick, &Part::kind) == std::ssize(item.parts);
  if (item.kind == QuestionKind::blanks) {
    check_gaps(item);
  } else if (item.kind == QuestionKind::matching) {
    require(all_picks, "choices in every part");
    check_all_differ(vector_of(item.parts, &Part::prompt), "the left side of a pair");
  } else if (item.kind == QuestionKind::ordering) {
    require(all_picks && item.parts.size() > 1 &&
                std::ranges::count(item.parts, first.choices, &Part::choices) == std::ssize(item.parts),
            "at least two places with the same choices");
    check_all_differ(vector_of(item.parts,
                               [](const Part& part) {
                                 const auto best = std::ranges::max_element(part.accepted, {}, &Accepted::score);
                                 return part.choices[static_cast<std::size_t>(best->answer.front() - 'A')];
                               }),
                     "an entry");
  } else {
    require(item.parts.size() == 1 && name_of(first.kind) == name_of(item.kind), "one part of that kind");
  }
}

}  // namespace

void check_parts(const Item& item) {
  if (item.parts.empty()) {
    throw BadParts::unfit("has no accepted answer.");
  }
  check_part_count(item.parts.size());
  if (item.text.empty()) {
    throw BadParts::flawed("has answers but no text.");
  }
  int total = 0;
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    check_one_part(item.parts[place], item.parts.size() > 1 ? fmt::format(" in part {}", place + 1) : "");
    total += max_score(item.parts[place]);
  }
  if (total > kHighestScore) {
    throw BadParts::flawed(fmt::format("has a top score of {}, past the limit of {}.", total, kHighestScore));
  }
  check_shape_of_kind(item);
}

bool accepts_only_sentences(const Part& part) {
  constexpr std::ptrdiff_t kMostTypedWords = 8;
  return std::ranges::all_of(part.accepted, [](const Accepted& accepted) {
    return !accepted.wildcard && std::ranges::count(accepted.answer, ' ') >= kMostTypedWords;
  });
}

}  // namespace ogive::data
