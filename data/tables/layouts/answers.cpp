#include "ogive/data/tables/layouts/answers.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

/// The parts of "A, C", "(A) and (C)" or "Option 2", in lower case.
std::vector<std::string> label_words(std::string_view cell) {
  std::string text = fold(cell);
  std::ranges::replace_if(
      text, [](char c) { return std::string_view(",;+&/|()[]'\"_:").find(c) != std::string_view::npos; }, ' ');
  std::vector<std::string> words = split(text, ' ');
  std::erase_if(words, [](const std::string& word) {
    return is_among(word, "and und et option answer choice alternativa opcion antwort reponse");
  });
  for (std::string& word : words) {
    word.resize(word.size() - (word.ends_with('.') ? 1 : 0));
    word.erase(0, word.starts_with("option") || word.starts_with("answer") || word.starts_with("choice") ? 6 : 0);
  }
  return words;
}

std::optional<Choice> options_by_letter(std::string_view cell, const Item& item) {
  std::optional<Choice> choice = Choice::parse(cell);
  if (!choice || !choice->fits(item.options.size())) {
    choice = Choice::parse(join(label_words(cell), " "));
  }
  if (cell.size() > 2 && (cell[1] == '.' || cell[1] == ')' || cell[1] == ':')) {  // "B) Paris"
    const std::optional<Choice> label = Choice::parse(cell.substr(0, 1));
    choice = label && label == parse_answer(cell.substr(2), item, AnswerStyle::text) ? label : choice;
  }
  return choice;
}

std::optional<Choice> options_by_number(std::string_view cell, double first) {
  Choice choice;
  for (const std::string& word : label_words(cell)) {
    const double option = parse_number(word).value_or(-1.0) - first;
    if (option < 0.0 || option >= kMostOptions || option != std::floor(option)) {
      return std::nullopt;
    }
    choice = choice.with(static_cast<std::size_t>(option));
  }
  return choice;
}

/// The one option that `same` accepts.
template <typename Same>
std::optional<Choice> only_option(const Item& item, Same same) {
  Choice choice;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    choice = same(plain_form(item.options[option].text)) ? choice.with(option) : choice;
  }
  return choice.size() == 1 ? std::optional(choice) : std::nullopt;
}

std::optional<Choice> option_by_text(std::string_view cell, const Item& item) {
  if (const auto exact = only_option(item, [&](const std::string& text) { return text == cell; })) {
    return exact;
  }
  for (const auto simplify : {&fold, &fold_without_code_marks, &fold_without_marks}) {
    const std::string simple = simplify(cell);
    const auto alike = only_option(item, [&](const std::string& text) { return simplify(text) == simple; });
    if (alike && !simple.empty()) {
      return alike;
    }
  }
  const std::optional<double> number = parse_number(cell);
  if (number && *number != std::floor(*number)) {  // A sheet's 0.5 for "0.50". A whole number may be a label.
    return only_option(item, [&](const std::string& text) { return parse_number(text) == number; });
  }
  const std::optional<bool> yes = number ? std::nullopt : parse_yes_no(cell);
  if (yes && item.options.size() == 2) {  // "T" or "WAHR" for "True".
    return only_option(item, [&](const std::string& text) { return !parse_number(text) && parse_yes_no(text) == yes; });
  }
  return std::nullopt;
}

std::optional<Choice> options_by_text(std::string_view cell, const Item& item) {
  if (const std::optional<Choice> one = option_by_text(cell, item)) {
    return one;
  }
  for (const char separator : {'\n', '|', ';', ','}) {
    const std::vector<std::string> parts = split(cell, separator);
    Choice choice;
    for (std::size_t part = 0; parts.size() > 1 && part < parts.size() && choice.size() == part; ++part) {
      if (const std::optional<Choice> one = option_by_text(parts[part], item)) {
        choice = choice.with(static_cast<std::size_t>(std::countr_zero(one->bits())));
      }
    }
    if (choice.size() == parts.size()) {
      return choice;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Choice> parse_answer(std::string_view cell, const Item& item, AnswerStyle style) {
  const std::optional<Choice> choice = style == AnswerStyle::letters ? options_by_letter(cell, item)
                                       : style == AnswerStyle::text
                                           ? options_by_text(trim(cell), item)
                                           : options_by_number(cell, style == AnswerStyle::numbers ? 1.0 : 0.0);
  return choice && !choice->empty() && choice->fits(item.options.size()) ? choice : std::nullopt;
}

void AnswerColumn::observe(std::string_view cell, const Item& item) {
  for (std::size_t style = 0; style < fits_.size(); ++style) {
    fits_.at(style) += parse_answer(cell, item, static_cast<AnswerStyle>(style)) ? 1U : 0U;
  }
}

bool AnswerColumn::may_count_from_either() const {
  const auto fits = [this](AnswerStyle style) { return fits_.at(static_cast<std::size_t>(style)); };
  return fits(AnswerStyle::numbers) == fits(AnswerStyle::numbers_from_zero) &&
         fits(AnswerStyle::numbers) > std::max(fits(AnswerStyle::letters), fits(AnswerStyle::text));
}

std::optional<Choice> AnswerColumn::read_blank_word(std::string_view cell, const Item& item) const {
  const bool other_style = std::ranges::max(fits_) > fits_.at(static_cast<std::size_t>(AnswerStyle::text));
  return other_style ? std::nullopt : only_option(item, [&](const std::string& text) { return text == cell; });
}

std::optional<Choice> AnswerColumn::read(std::string_view cell, const Item& item) const {
  const auto usual = static_cast<AnswerStyle>(std::ranges::max_element(fits_) - fits_.begin());
  // A number among letters may count from one, but a number among texts is more likely a mistyped text.
  const AnswerStyle last = usual == AnswerStyle::letters ? AnswerStyle::numbers : usual;
  for (const AnswerStyle style : {usual, AnswerStyle::letters, AnswerStyle::text, last}) {
    if (const std::optional<Choice> choice = parse_answer(cell, item, style)) {
      return choice;
    }
  }
  return std::nullopt;
}

std::string no_such_option(std::string_view what, std::string_view cell, const Item& item) {
  if (item.is_bare()) {
    return fmt::format("{} is {}, but must be letters.", what, in_quotes(cell));
  }
  return fmt::format("{} is {}, but {} has only the options A to {}.", what, cell.empty() ? "empty" : in_quotes(cell),
                     item.id.empty() ? "the question" : "question " + in_quotes(item.id),
                     option_label(item.options.size() - 1));
}

}  // namespace ogive::data
