#include "ogive/data/banks/tables/option_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kOptionWords =
    "option choice answer answeroption answerchoice opt ans alternative response antwort reponse choix proposition "
    "opcion respuesta alternativa opcao resposta opzione risposta optie antwoord op optiontext choicetext answertext "
    "alt odpowiedz вариант ответ 选项 選項 選択肢 보기 선택지";

/// The columns `word` + A, B, ... or `word` + 1, 2, ... for as long as they run on, which may be past kMostOptions.
std::vector<Column> find_series(const Header& header, std::string_view words, std::string_view suffix = {}) {
  std::vector<std::string> prefixes = split(words, ' ');
  prefixes.resize(std::max<std::size_t>(prefixes.size(), 1));
  for (const std::string& word : prefixes) {
    for (const char first : {'a', '0', '1'}) {
      std::vector<Column> columns;
      for (std::size_t step = 0; step == columns.size() && step <= kMostOptions; ++step) {
        const std::string label = first != 'a'          ? std::to_string(step + (first == '1' ? 1 : 0))
                                  : step < kMostOptions ? fold(option_label(step))
                                                        : "aa";
        if (const Column column = header.find(fmt::format("{}{}{}", word, label, suffix)); column != kNoColumn) {
          columns.push_back(column);
        }
      }
      if (!columns.empty()) {
        return columns;
      }
    }
  }
  return {};
}

}  // namespace

OptionColumns::OptionColumns(Header& header) {
  for (const auto& [words, suffix] : {std::pair{kOptionWords, ""}, {kOptionWords, "text"}, {"", ""}}) {
    texts_ = texts_.size() < 2 ? find_series(header, words, suffix) : texts_;
  }
  texts_.resize(texts_.size() < 2 ? 0 : texts_.size());
  if (texts_.empty()) {
    list_ = header.take("options",
                        "options choices alternatives answeroptions answerchoices possibleanswers optionlist 选项 "
                        "選択肢 варианты вариантыответов");
  }
  if (empty() && header.has("correct correctanswer correctanswers correctindex key")) {
    list_ = header.take("options", "answers");
  }
  if (empty()) {
    distractors_ = find_series(header, "distractor incorrectanswer wronganswer incorrect wrong falscheantwort");
  }
  if (empty()) {
    distractor_list_ = header.take("wrong options", "incorrectanswers wronganswers distractors");
  }
  for (const Column column : distractors_) {
    header.claim(column, "wrong option");
  }
  for (std::size_t option = 0; option < texts_.size(); ++option) {
    const std::string label = option < kMostOptions ? option_label(option) : "AA";
    header.claim(texts_[option], "option " + label);
    explanations_.push_back(header.take(
        "explanation of " + label, fmt::format("explanation{0} feedback{0} rationale{0} explanation{1} feedback{1} "
                                               "{2}explanation {2}feedback",
                                               fold(label), option + 1, header.keyword(texts_[option]))));
    std::string_view name = header.keyword(texts_[option]);
    scan::take_end(name, {"text"});
    ticks_.push_back(
        header.take("whether " + label + " is right",
                    fmt::format("{0}iscorrect {0}correct is{0}correct iscorrect{1} correct{1} iscorrect{2} correct{2}",
                                name, fold(label), option + 1)));
  }
}

RowOptions OptionColumns::read(const std::function<Text(Column)>& cell, Column stem, Column key) const {
  RowOptions read{.item = {.text = cell(stem)}};
  std::vector<Option>& options = read.item.options;
  options = empty() ? take_options_from_stem(read.item.text) : split_options(cell(list_));
  if (empty() && !options.empty()) {
    return read;
  }
  for (std::size_t option = 0; option < texts_.size(); ++option) {
    options.push_back({cell(texts_[option]), cell(explanations_[option])});
    const std::string tick = cell(ticks_[option]).source;
    if (option < kMostOptions && !tick.empty() && parse_yes_no(tick).value_or(spells(tick, "x"))) {
      read.ticked = read.ticked.with(option);
    }
  }
  read.most_voted = take_most_voted(options);
  while (!options.empty() && options.back().text.empty()) {
    options.pop_back();
  }
  // A table is also what a bank is exported as, so only the surest labels count: "A.D." and "A: 1" stay whole.
  if (!options.empty() && scan::starts(options.front().text.source, {"A. ", "A) "})) {
    drop_option_labels(options);
  }
  if (key_is_an_option()) {
    options = split_options(cell(distractor_list_));
    for (const Column column : distractors_) {
      options.push_back({cell(column)});
    }
    if (options.empty()) {  // A list of one has no separator.
      options.push_back({cell(distractor_list_)});
    }
    options.push_back({cell(key)});
    std::erase_if(options, [](const Option& each) { return each.text.empty(); });
    // Sorted, or the right one would always stand in the same place.
    std::ranges::sort(options, {}, [](const Option& each) -> const std::string& { return each.text.source; });
  }
  if (const std::string word = options.empty() ? cell(key).source : "";
      !word.empty() && !parse_number(word) && parse_yes_no(word)) {
    const bool yes_no = spells(word, "yes no y n");
    options = {{.text = {yes_no ? "Yes" : "True"}}, {.text = {yes_no ? "No" : "False"}}};
  }
  return read;
}

}  // namespace ogive::data
