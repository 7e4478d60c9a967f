#include "ogive/data/results/printed_parts.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/results/printed_options.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

using PartAnswers = std::vector<std::string>;

/// In the middle of a line, where "1." is no mark of a list. Canvas puts a backslash before each comma of a text.
std::string letters_of_piece(std::string_view text) {
  std::string letters = letters_of(fmt::format("; {}", text));
  std::erase(letters, '\\');
  return letters.erase(0, 1);
}

std::optional<std::size_t> printed_choice(const Part& part, std::string_view text) {
  std::vector<std::size_t> alike;
  for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
    const std::string plain = plain_form(part.choices[choice]);
    if (plain == text) {
      return choice;
    }
    if (letters_of_piece(plain) == letters_of_piece(text)) {
      alike.push_back(choice);
    }
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

std::optional<std::string> canonical_answer(PartAnswers answers, const Item& item,
                                            std::optional<std::size_t> (*choice_of)(const Part&, std::string_view)) {
  if (answers.size() != item.parts.size()) {
    return std::nullopt;
  }
  for (std::size_t place = 0; place < answers.size(); ++place) {
    const Part& part = item.parts[place];
    std::string& answer = answers[place] = std::string(trim(answers[place]));
    if (part.kind == PartKind::pick && !answer.empty()) {
      const std::optional<std::size_t> choice = choice_of(part, answer);
      if (!choice) {
        return std::nullopt;
      }
      answer = choice_name(part, *choice);
    } else if (answer.size() > kLongestTypedAnswer) {
      return std::nullopt;
    }
  }
  return join_answer(answers);
}

/// One way in which a list of picks may go on.
struct PrintedPick {
  std::string letters;
  std::size_t part = 0;
  std::string name;  // Empty for a prompt that was left without a match.
};

/// Takes the longest that ends at a separator, unless another is printed alike.
const PrintedPick* take_pick(std::string_view& rest, std::span<const PrintedPick> picks) {
  const PrintedPick* best = nullptr;
  bool tied = false;
  for (const PrintedPick& pick : picks) {
    const std::size_t size = pick.letters.size();
    if (size > 0 && rest.starts_with(pick.letters) && (rest.size() == size || rest[size] == ';' || rest[size] == ',') &&
        (best == nullptr || size >= best->letters.size())) {
      tied = best != nullptr && size == best->letters.size();
      best = &pick;
    }
  }
  if (best == nullptr || tied) {
    return nullptr;
  }
  rest.remove_prefix(std::min(rest.size(), best->letters.size() + 1));
  return best;
}

/// Texts may hold the separators, so the cell is compared with the question's own and not split. Without an arrow, the
/// picks come in the parts' order.
std::optional<std::string> read_picks(std::string_view cell, const Item& item, std::string_view arrow) {
  std::vector<PrintedPick> picks;
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    const Part& part = item.parts[place];
    const std::string opening = arrow.empty() ? "" : letters_of_piece(plain_form(part.prompt)).append(arrow);
    picks.push_back({opening, place});
    for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
      picks.push_back({opening + letters_of_piece(plain_form(part.choices[choice])), place, choice_name(part, choice)});
    }
  }
  const std::string letters = letters_of_piece(with_line_ends(cell));
  PartAnswers answers(item.parts.size());
  std::size_t count = 0;
  for (std::string_view rest = letters; !rest.empty(); ++count) {
    const auto of_place = std::ranges::equal_range(picks, count, {}, &PrintedPick::part);
    const PrintedPick* pick =
        take_pick(rest, arrow.empty() ? std::span<const PrintedPick>(of_place) : std::span<const PrintedPick>(picks));
    if (pick == nullptr || !answers[pick->part].empty()) {
      return std::nullopt;
    }
    answers[pick->part] = pick->name;
  }
  return !arrow.empty() || count == answers.size() ? std::optional(join_answer(answers)) : std::nullopt;
}

/// "part 1: a; part 2: b", in any language.
PartAnswers split_numbered_parts(std::string_view cell, std::size_t parts) {
  constexpr std::size_t kLongestWord = 24;
  const std::size_t one = cell.substr(0, kLongestWord).find('1');
  const std::size_t colon = cell.find(':');
  if (one == 0 || one == std::string_view::npos || colon == std::string_view::npos || colon <= one ||
      !trim(cell.substr(one + 1, colon - one - 1)).empty()) {
    return {};
  }
  PartAnswers answers;
  std::size_t start = colon + 1;
  for (std::size_t number = 2; number <= parts; ++number) {
    const std::string label = fmt::format("; {}{}{}", cell.substr(0, one), number, cell.substr(one + 1, colon - one));
    const std::size_t end = cell.find(label, start);
    if (end == std::string_view::npos) {
      return {};
    }
    answers.emplace_back(cell.substr(start, end - start));
    start = end + label.size();
  }
  answers.emplace_back(cell.substr(start));
  return answers;
}

/// Keeps empty pieces. A backslash before a comma makes it text.
PartAnswers split_printed_list(std::string_view cell, std::string_view separator) {
  PartAnswers answers(1);
  while (!cell.empty()) {
    if (cell.starts_with(separator)) {
      answers.emplace_back();
      cell.remove_prefix(separator.size());
    } else {
      cell.remove_prefix(cell.starts_with("\\,") ? 1 : 0);
      answers.back() += cell.front();
      cell.remove_prefix(1);
    }
  }
  return answers;
}

/// Without what stands for a gap or a list: "[[1]]" or "{a; b}". The underscores of "_____" are no letters anyway.
std::string without_gaps(std::string_view text) {
  std::string rest;
  int depth = 0;
  for (; !text.empty(); text.remove_prefix(1)) {
    const std::size_t digits_end = text.starts_with("[[") ? text.find_first_not_of("0123456789", 2) : text.size();
    if (digits_end < text.size() && text.substr(digits_end).starts_with("]]")) {
      text.remove_prefix(digits_end + 1);
    } else if (text.front() == '{' || (depth > 0 && text.front() == '}')) {
      depth += text.front() == '{' ? 1 : -1;
    } else if (depth == 0) {
      rest += text.front();
    }
  }
  return rest;
}

}  // namespace

std::optional<std::string> read_typed_answer(std::string_view cell, const Item& item) {
  return canonical_answer(split_answer(cell, item.parts.size()), item, find_choice);
}

std::optional<std::string> read_printed_answer(std::string_view cell, const Item& item) {
  const std::size_t parts = item.parts.size();
  std::vector<PartAnswers> readings{split_numbered_parts(cell, parts)};
  if (cell.size() > 1 && cell.starts_with('{') && cell.ends_with('}') && item.kind == QuestionKind::blanks) {
    readings.push_back(split_printed_list(cell.substr(1, cell.size() - 2), "} {"));
  }
  if (parts == 1 && item.kind != QuestionKind::blanks) {
    readings.clear();
  }
  readings.push_back(split_answer(cell, parts));
  for (PartAnswers& answers : readings) {
    if (std::optional<std::string> answer = canonical_answer(std::move(answers), item, printed_choice)) {
      return answer;
    }
  }
  if (std::ranges::all_of(item.parts, [](const Part& part) { return part.kind == PartKind::pick; })) {
    for (const std::string_view arrow : {"->", "=>", ""}) {
      if (std::optional<std::string> answer = read_picks(cell, item, arrow)) {
        return answer;
      }
    }
  }
  const std::optional<std::string> answer = canonical_answer(split_printed_list(cell, ";"), item, printed_choice);
  return answer ? answer : canonical_answer(split_printed_list(cell, ","), item, printed_choice);
}

std::string no_such_answer(std::string_view cell, const Item& item) {
  const PartAnswers answers = split_answer(cell, item.parts.size());
  if (answers.size() != item.parts.size()) {
    return fmt::format(R"(the answer is {}, but question {} needs {} parts, separated by "|".)", in_quotes(cell),
                       in_quotes(item.id), item.parts.size());
  }
  for (std::size_t place = 0; place < answers.size(); ++place) {
    const Part& part = item.parts[place];
    if (part.kind == PartKind::pick && !answers[place].empty() && !find_choice(part, answers[place])) {
      return fmt::format("{} is none of the choices in part {} of question {}.", in_quotes(answers[place]), place + 1,
                         in_quotes(item.id));
    }
  }
  return fmt::format("the answer to question {} must fill in a part, and have at most {} bytes in each.",
                     in_quotes(item.id), kLongestTypedAnswer);
}

bool is_summary_of_parts(std::string_view summary, const Item& item) {
  const std::string letters = letters_of_summary(summary);
  const std::string text = moodle_form(item.text);
  if (item.kind == QuestionKind::number || item.kind == QuestionKind::text) {
    return letters == letters_of_summary(text);
  }
  const std::string printed = letters_of_summary(without_gaps(summary));
  const std::string stem = letters_of_summary(without_gaps(text));
  if (!printed.starts_with(stem) || (printed != stem && printed[stem.size()] != ';' && printed[stem.size()] != '-')) {
    return false;
  }
  // Many such questions share a stem like "Match these".
  const auto is_printed = [&](const Text& piece) {
    return letters.find(letters_of_piece(moodle_form(piece))) != std::string::npos;
  };
  return item.kind == QuestionKind::ordering
             ? printed == stem || std::ranges::all_of(item.parts.front().choices, is_printed)
             : std::ranges::all_of(item.parts, is_printed, &Part::prompt);
}

}  // namespace ogive::data
