#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

class KahootReader {
 public:
  explicit KahootReader(Table& table)
      : table_(table),
        builder_(table),
        number_(table.header().take("number and kind", "questionnumber")),
        text_(table.require("question", "question")),
        key_(table.header().take("key", "correctanswers")),
        player_(table.require("learner", "player")),
        answer_(table.header().take("answer", "answer")),
        mark_(table.require("correct", "correctincorrect")),
        seconds_(table.header().take("seconds", "answertimeseconds")) {
    while (options_.size() < kMostOptions && table.header().has(fmt::format("answer{}", options_.size() + 1))) {
      options_.push_back(
          table.header().take("option " + option_label(options_.size()), fmt::format("answer{}", options_.size() + 1)));
    }
    builder_.log.marks_are_final = true;
    builder_.log.answers_are_text = true;
  }

  ResponseLog read() {
    table_.for_each_row([this](const Row& row) { read_row(row); });
    return builder_.finish("Kahoot report");
  }

 private:
  /// With its options where exactly one is right: Kahoot gives credit for any one of several.
  [[nodiscard]] Item question_of(const Row& row) const {
    Item question{.text = {std::string(row[text_])}};
    for (const Column column : options_) {
      if (!row[column].empty()) {
        question.options.push_back({.text = {std::string(row[column])}});
      }
    }
    question.id = stable_id(question);
    question.key = parse_answer(row[key_], question, AnswerStyle::text).value_or(Choice());
    return question.key.size() == 1 && question.options.size() > 1 ? question
                                                                   : Item{.id = question.id, .text = question.text};
  }

  void read_row(const Row& row) {
    const std::string_view player = table_.id(row, player_);
    if (spells(split_numbered(keyword_of(row[number_])).word, "poll survey slide wordcloud openended brainstorm") ||
        (key_ != kNoColumn && row[key_].empty())) {
      table_.skip(row, "the question has no right answer.");
      return;
    }
    if (answer_ != kNoColumn && row[answer_].empty()) {
      table_.skip(row, "the player gave no answer.");
      return;
    }
    const std::optional<bool> right = parse_yes_no(row[mark_]);
    if (!right) {
      table_.reject(row, mark_, "Correct or Incorrect");
    }
    const double seconds = parse_number(row[seconds_]).value_or(-1.0);
    builder_.log.rows.add(
        {.learner = builder_.learner(player),
         .item = builder_.question(question_of(row)),
         .mark = mark_for(*right),
         .answer = builder_.answer(row[answer_]),
         .seconds = seconds >= 0.0 && seconds < 1e9 ? std::optional(static_cast<float>(seconds)) : std::nullopt,
         .line = row.line});
  }

  Table& table_;
  LogBuilder builder_;
  Column number_;
  Column text_;
  Column key_;
  Column player_;
  Column answer_;
  Column mark_;
  Column seconds_;
  std::vector<Column> options_;
};

}  // namespace

bool is_kahoot_report(const Header& header) {
  return header.has("player") && header.has("correctincorrect") && header.has("question");
}

ResponseLog read_kahoot_report(Table& table) {
  table.expect_other_sheets();
  return KahootReader(table).read();
}

}  // namespace ogive::data
