#include <algorithm>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_canvas_question_heading(std::string_view title) {
  const std::size_t digits = title.find_first_not_of("0123456789");
  return digits > 0 && digits < 20 &&
         (title.substr(digits) == ":" || scan::starts(title.substr(digits), {": ", ":\u00a0"}));
}

/// A question takes two columns: the answers under "1813892: its text", and the marks under its full points.
bool opens_canvas_question(const Header& header, Column column) {
  return is_canvas_question_heading(header.title(column)) && column + 1 < header.size() &&
         parse_number(header.title(column + 1));
}

/// New Quizzes heads a question's columns "ItemID", "ItemType", its text, "EarnedPoints" and "Status".
bool opens_new_quiz_question(const Header& header, Column column) {
  return column >= 2 && column + 1 < header.size() && header.keyword(column - 2) == "itemid" &&
         header.keyword(column - 1) == "itemtype" && header.keyword(column + 1) == "earnedpoints";
}

std::vector<ScoredQuestion> claim_canvas_questions(Table& table, LogBuilder& builder) {
  Header& header = table.header();
  std::vector<ScoredQuestion> questions;
  for (Column column = 0; column < header.size(); ++column) {
    const double full_points =
        opens_canvas_question(header, column) ? parse_number(header.title(column + 1)).value_or(0) : 0;
    if (full_points > 0.0) {
      const std::string& title = header.title(column);
      const std::string id = title.substr(0, title.find(':'));
      const Item question{.id = id, .text = {std::string(trim(std::string_view(title).substr(id.size() + 1)))}};
      questions.push_back({header.claim(column, "answers to " + id), header.claim(column + 1, "marks for " + id),
                           builder.question(question), full_points});
    } else if (is_canvas_question_heading(header.title(column))) {
      table.skip("the question " + in_quotes(header.title(column)) + " is worth no points.");
    }
  }
  return questions;
}

/// The report does not say what a question is worth, so the most that anyone earned stands for it.
void claim_new_quiz_questions(Table& table, LogBuilder& builder, std::vector<ScoredQuestion>& questions) {
  Header& header = table.header();
  std::vector<std::string> ids(header.size());
  std::vector<double> most_earned(header.size());
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    for (Column column = 0; column < std::min(header.size(), row->cells.size()); ++column) {
      if (opens_new_quiz_question(header, column) && parse_count((*row)[column - 2], '.')) {
        ids[column] = (*row)[column - 2];
        most_earned[column] = std::max(most_earned[column], parse_number((*row)[column + 1]).value_or(0.0));
      }
    }
  }
  for (Column column = 0; column < header.size(); ++column) {
    if (opens_new_quiz_question(header, column)) {
      const Item question{.id = ids[column], .text = {header.title(column)}};
      questions.push_back({header.claim(column, "answers"), header.claim(column + 1, "marks"),
                           builder.question(question), most_earned[column]});
      header.claim(column - 2, "question's id");
      builder.states_full_points = false;
    }
  }
}

}  // namespace

bool is_canvas_report(const Header& header) {
  for (Column column = 0; column < header.size(); ++column) {
    if (opens_canvas_question(header, column) || opens_new_quiz_question(header, column)) {
      return true;
    }
  }
  return false;
}

ResponseLog read_canvas_report(Table& table) {
  Header& header = table.header();
  LogBuilder builder(table);
  builder.log.marks_are_final = true;
  builder.log.answers_are_text = true;
  std::vector<ScoredQuestion> questions = claim_canvas_questions(table, builder);
  claim_new_quiz_questions(table, builder, questions);
  const LearnerColumns learners(header);
  if (learners.empty()) {
    table.refuse_header("no column names the learners, as in an anonymous survey");
  }
  const Column group = header.take("group", "section sectionnames");
  TimeColumn times(table, header.take("time", "submitted eingereicht envoye entregado enviado"));
  table.for_each_row([&](const Row& row) {
    std::vector<ItemResult> results;
    for (const ScoredQuestion& question : questions) {
      if (const std::optional<double> points = table.points(row, question.points)) {
        results.push_back(question.full_points > 0.0
                              ? credited(question.item, {*points, question.full_points}, row[question.answers])
                              : ItemResult{question.item, Mark::wrong, row[question.answers]});
      }
    }
    if (learners.is_footer(row)) {
      results.clear();
    }
    builder.add_sitting(row, learners.name(row), row[group], times.read(row), results);
  });
  return builder.finish(std::string(kCanvasReport));
}

}  // namespace ogive::data
