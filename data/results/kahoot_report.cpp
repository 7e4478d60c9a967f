
#include <fmt/format.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/answers.hpp"

namespace ogive::data {
namespace {

/// With its options where exactly one is right: Kahoot gives credit for any one of several.
Item kahoot_question(const Row& row, Column text, std::span<const Column> options, Column key) {
  Item question{.text = {std::string(row[text])}};
  for (const Column column : options) {
    if (!row[column].empty()) {
      question.options.push_back({.text = {std::string(row[column])}});
    }
  }
  question.id = stable_id(question);
  question.key = parse_answer(row[key], question, AnswerStyle::text).value_or(Choice());
  return question.key.size() == 1 && question.options.size() > 1 ? question
                                                                 : Item{.id = question.id, .text = question.text};
}

}  // namespace

bool is_kahoot_report(const Header& header) {
  return header.has("player") && header.has("correctincorrect") && header.has("question");
}

ResponseLog read_kahoot_report(Table& table) {
  table.expect_other_sheets();
  Header& header = table.header();
  LogBuilder builder(table);
  builder.log.marks_are_final = true;
  builder.log.answers_are_text = true;
  const Column number = header.take("number and kind", "questionnumber");
  const Column text = table.require("question", "question");
  const Column key = header.take("key", "correctanswers");
  const Column player = table.require("learner", "player");
  const Column answer = header.take("answer", "answer");
  const Column mark = table.require("correct", "correctincorrect");
  const Column time_taken = header.take("seconds", "answertimeseconds");
  std::vector<Column> options;
  for (std::size_t at = 0; at < kMostOptions && header.has(fmt::format("answer{}", at + 1)); ++at) {
    options.push_back(header.take("option " + option_label(at), fmt::format("answer{}", at + 1)));
  }

  table.for_each_row([&](const Row& row) {
    const std::string_view name = table.id(row, player);
    if (spells(split_numbered(keyword_of(row[number])).word, "poll survey slide wordcloud openended brainstorm") ||
        (key != kNoColumn && row[key].empty())) {
      table.skip(row, "the question has no right answer.");
    } else if (answer != kNoColumn && row[answer].empty()) {
      table.skip(row, "the player gave no answer.");
    } else if (const std::optional<bool> right = parse_yes_no(row[mark])) {
      const double seconds = parse_number(row[time_taken]).value_or(-1.0);
      builder.log.rows.add({.learner = builder.learner(name),
                            .item = builder.question(kahoot_question(row, text, options, key)),
                            .mark = mark_for(*right),
                            .answer = builder.answer(row[answer]),
                            .seconds = seconds >= 0.0 && seconds < 1e9 ? std::optional<float>(seconds) : std::nullopt,
                            .line = row.line});
    } else {
      table.reject(row, mark, "Correct or Incorrect");
    }
  });
  return builder.finish("Kahoot report");
}

}  // namespace ogive::data
