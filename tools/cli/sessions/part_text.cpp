#include "ogive/tools/cli/sessions/part_text.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

bool is_pick(const engine::QuestionPart& part) { return part.kind == data::PartKind::pick; }

bool has_one_list_of_choices(const engine::Question& question) {
  return std::ranges::all_of(question.parts, [&](const engine::QuestionPart& part) {
    return is_pick(part) && part.choices == question.parts.front().choices;
  });
}

std::string part_label(std::size_t place) { return fmt::format("  {}. ", place + 1); }

std::string choices_text(const engine::QuestionPart& part, std::size_t indent) {
  std::string text;
  for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
    text += labelled_paragraph(std::string(indent, ' ') + data::option_label(choice) + ". ", part.choices[choice]);
  }
  return text;
}

/// A letter comes with its choice's text.
std::string shown_answer(const engine::QuestionPart& part, const std::string& answer) {
  if (!is_pick(part)) {
    return part.kind == data::PartKind::text ? fmt::format("\"{}\"", answer) : answer;
  }
  constexpr std::size_t kWidestChoice = 60;
  const data::Text& choice = part.choices.at(static_cast<std::size_t>(answer.at(0) - 'A'));
  return fmt::format("{} ({})", answer, shorten(for_terminal(choice), kWidestChoice));
}

std::string answer_and_accepted(const engine::QuestionPart& part, const engine::ReviewedPart& marked) {
  std::string text = marked.answer.empty() ? "" : fmt::format(" You gave {}.", shown_answer(part, marked.answer));
  if (marked.accepted != std::vector<std::string>{marked.answer}) {
    const auto show = [&](const std::string& answer) { return shown_answer(part, answer); };
    text += fmt::format(" The answer is {}.", data::join(data::vector_of(marked.accepted, show), " or "));
  }
  return text;
}

}  // namespace

std::string parts_text(const engine::Question& question) {
  constexpr std::array kWanted{"One of:", "A word or phrase", "A number"};  // In the order of PartKind.
  const bool one_list = has_one_list_of_choices(question);
  std::string text;
  for (std::size_t place = 0; place < question.parts.size(); ++place) {
    const engine::QuestionPart& part = question.parts[place];
    if (!part.prompt.empty()) {
      text += labelled_paragraph(part_label(place), part.prompt);
    } else if (!one_list && question.parts.size() > 1) {
      text += part_label(place) + kWanted.at(static_cast<std::size_t>(part.kind)) + "\n";
    }
    text += one_list ? "" : choices_text(part, part_label(place).size());
  }
  text += text.empty() ? "" : "\n";
  return one_list ? text + choices_text(question.parts.front(), 2) + "\n" : text;
}

std::string answer_pattern(const engine::Question& question) {
  constexpr std::array kNames{"LETTER", "TEXT", "NUMBER"};  // In the order of PartKind.
  if (question.parts.size() > 1 && std::ranges::all_of(question.parts, is_pick)) {
    return "LETTERS";
  }
  const auto name_of_part = [&](const engine::QuestionPart& part) {
    return std::string(kNames.at(static_cast<std::size_t>(part.kind)));
  };
  return data::join(data::vector_of(question.parts, name_of_part), " | ");
}

std::string how_to_answer(const engine::Question& question) {
  constexpr std::array kAlone{"Give a letter.", "Give a word or phrase.", "Give a number, without a unit."};
  const std::size_t count = question.parts.size();
  if (count == 1) {
    return kAlone.at(static_cast<std::size_t>(question.parts.front().kind));
  }
  if (question.kind == data::QuestionKind::ordering) {
    return fmt::format("Give {} letters in the right order, from first to last.", count);
  }
  return std::ranges::all_of(question.parts, is_pick)
             ? fmt::format("Give {} letters in a row: the one for 1, then the one for 2{}.", count,
                           count > 2 ? ", and so on" : "")
             : fmt::format("Give the {} answers on one line, as {}.", count, answer_pattern(question));
}

StyledText marked_parts_text(const engine::ReviewedQuestion& reviewed) {
  if (reviewed.parts.size() == 1) {  // Its mark is the question's.
    return wrap(answer_and_accepted(reviewed.question.parts.front(), reviewed.parts.front()).substr(1), 2);
  }
  StyledText text;
  for (std::size_t place = 0; place < reviewed.parts.size(); ++place) {
    const engine::ReviewedPart& marked = reviewed.parts[place];
    text += marked_paragraph(part_label(place), !marked.answer.empty(), marked.score, marked.max_score,
                             answer_and_accepted(reviewed.question.parts[place], marked));
  }
  return text;
}

StyledText marked_paragraph(const std::string& label, bool answered, int score, int max_score,
                            const std::string& rest) {
  const std::string mark = score == max_score ? "Right."
                           : score > 0        ? fmt::format("Partly right: {} of {} marks.", score, max_score)
                           : answered         ? "Wrong."
                                              : "Not answered.";
  const Style style = score == max_score ? Style::good : score > 0 ? Style::warning : Style::bad;
  return label + StyledText(mark, style) + wrap(mark + rest, label.size()).substr(label.size() + mark.size());
}

}  // namespace ogive::tools
