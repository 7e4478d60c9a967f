#include "ogive/data/records/typed_answer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/records/picture_reference.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kAnswerSpaces = " \t\r\n";

std::string without_outer_spaces(std::string text) {
  text.erase(text.find_last_not_of(kAnswerSpaces) + 1);
  return text.erase(0, text.find_first_not_of(kAnswerSpaces));
}

std::optional<double> plain_number(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                          : std::nullopt;
}

/// With that decimal mark. Any other separator must have exactly three digits after it, and come before the mark.
std::optional<double> number_with_mark(std::string_view text, char mark) {
  const auto is_digit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == mark || std::string_view(",. '").find(text[at]) == std::string_view::npos) {
      digits += text[at] == mark ? '.' : text[at];
    } else if (digits.find_first_of("123456789") == std::string::npos || digits.find('.') != std::string::npos ||
               !is_digit(at + 1) || !is_digit(at + 2) || !is_digit(at + 3) || is_digit(at + 4)) {
      return std::nullopt;
    }
  }
  return plain_number(digits);
}

/// The pieces between the stars must come in order, the first at the start and the last at the end.
bool fits_wildcards(std::string_view pattern, std::string_view text) {
  std::vector<std::string> pieces(1);
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '*') {
      pieces.emplace_back();
    } else {
      at += pattern.substr(at, 2) == "\\*" ? 1 : 0;
      pieces.back() += pattern[at];
    }
  }
  if (pieces.size() == 1 || !text.starts_with(pieces.front())) {
    return text == pieces.front();
  }
  text.remove_prefix(pieces.front().size());
  for (const std::string& piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
    const std::size_t found = text.find(piece);
    if (found == std::string_view::npos) {
      return false;
    }
    text.remove_prefix(found + piece.size());
  }
  return text.ends_with(pieces.back());
}

}  // namespace

std::string join_answer(std::span<const std::string> answers) {
  std::vector<std::string> pieces;
  for (const std::string& answer : answers) {
    std::string& piece = pieces.emplace_back();
    for (const char c : without_outer_spaces(answer)) {
      piece.append(answers.size() > 1 && (c == '|' || c == '\\') ? 1 : 0, '\\') += c;
    }
  }
  return std::ranges::all_of(pieces, &std::string::empty)
             ? ""
             : without_outer_spaces(fmt::to_string(fmt::join(pieces, " | ")));
}

std::vector<std::string> split_answer(std::string_view answer, std::size_t parts) {
  std::vector<std::string> pieces(1);
  for (std::size_t at = 0; at < answer.size(); ++at) {
    if (parts > 1 && answer[at] == '|') {
      pieces.emplace_back();
    } else {
      at += parts > 1 && (answer.substr(at, 2) == "\\|" || answer.substr(at, 2) == "\\\\") ? 1 : 0;
      pieces.back() += answer[at];
    }
  }
  std::ranges::transform(pieces, pieces.begin(), without_outer_spaces);
  return pieces;
}

std::string comparable_answer(std::string_view text, bool match_case) {
  // Not the compatible form, in which 10³ is 103. Lumping makes all spaces, dashes and apostrophes ASCII's.
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_LUMP | UTF8PROC_IGNORE |
                                                      (match_case ? 0 : UTF8PROC_CASEFOLD));
  const auto straighten = [](utf8proc_int32_t code, void* /*state*/) {
    return code == U'“' || code == U'”' ? '"' : code;
  };
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                        &mapped, options, straighten, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  std::string tidy;
  for (const char c : without_outer_spaces(size < 0 ? std::string(text) : std::string(mapped, mapped + size))) {
    if (kAnswerSpaces.find(c) == std::string_view::npos) {
      tidy += c;
    } else if (tidy.back() != ' ') {
      tidy += ' ';
    }
  }
  return tidy;
}

std::vector<double> numbers_meant(std::string_view text) {
  const std::string tidy = comparable_answer(text);
  const std::size_t slash = tidy.find('/');
  std::vector<double> numbers;
  const bool has_lone_point = std::ranges::count(tidy, '.') == 1 && tidy.find(',') == std::string::npos;
  for (const char mark : std::string_view(has_lone_point ? "." : ".,")) {
    const std::optional<double> top = number_with_mark(without_outer_spaces(tidy.substr(0, slash)), mark);
    const std::optional<double> bottom =
        slash == std::string::npos ? 1.0 : number_with_mark(without_outer_spaces(tidy.substr(slash + 1)), mark);
    if (top && bottom && *bottom != 0.0 && std::ranges::count(numbers, *top / *bottom) == 0) {
      numbers.push_back(*top / *bottom);
    }
  }
  return numbers;
}

std::string choice_name(const Part& part, std::size_t choice) {
  const std::string& text = part.choices[choice].source;
  // A picture is stored apart only if it is too long for an answer.
  return text.size() > kLongestTypedAnswer || !referenced_pictures(text).empty() ? option_label(choice)
                                                                                 : without_outer_spaces(text);
}

std::optional<std::size_t> find_choice(const Part& part, std::string_view name) {
  for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
    if (choice_name(part, choice) == name) {
      return choice;
    }
  }
  const std::string wanted = comparable_answer(name);
  for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
    if (comparable_answer(choice_name(part, choice)) == wanted) {
      return choice;
    }
  }
  const std::size_t letter = wanted.size() == 1 ? static_cast<std::size_t>(wanted.front() - 'a') : kMostOptions;
  return letter < part.choices.size() ? std::optional(letter) : std::nullopt;
}

bool matches(const Part& part, const Accepted& accepted, std::string_view answer) {
  if (part.kind == PartKind::pick) {
    const std::optional<std::size_t> choice = find_choice(part, answer);
    return choice && option_label(*choice) == accepted.answer;
  }
  if (part.kind == PartKind::number) {
    const std::optional<double> centre = plain_number(accepted.answer);
    return centre && std::ranges::any_of(numbers_meant(answer), [&](double number) {
             constexpr double kRounding = 1e-12;  // So that 3.15 lies within 0.01 of 3.14.
             return std::abs(number - *centre) <=
                    accepted.tolerance + kRounding * (std::abs(*centre) + accepted.tolerance);
           });
  }
  const std::string wanted = comparable_answer(accepted.answer, part.match_case);
  const std::string given = comparable_answer(answer, part.match_case);
  return !given.empty() && (accepted.wildcard ? fits_wildcards(wanted, given) : wanted == given);
}

std::string describe(const Accepted& accepted) {
  return accepted.tolerance > 0.0 ? fmt::format("{} ± {:.12g}", accepted.answer, accepted.tolerance) : accepted.answer;
}

}  // namespace ogive::data
