#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"

namespace ogive::data {
namespace {

struct ZipGradeQuestion {
  Column answer = kNoColumn;
  Column points = kNoColumn;
  Column mark = kNoColumn;  // C for correct, X for wrong, P for partly right.
  Column possible = kNoColumn;
  double most_earned = 0.0;
};

/// "Stu3, PriKey3, Points3, Mark3" in one of its layouts, "#3 Student Response, #3 Points Earned, ..." in the other.
std::map<std::int64_t, ZipGradeQuestion> find_zipgrade_questions(const Header& header) {
  std::map<std::int64_t, ZipGradeQuestion> questions;
  for (Column column = 0; column < header.size(); ++column) {
    const auto [word, number] = split_numbered(header.keyword(column));
    const bool short_export = word == "q" && header.has("zipgradeid");  // It has only the points.
    if (number > 0 && is_among(word, "stu #studentresponse")) {
      questions[number].answer = column;
    } else if (number > 0 && (is_among(word, "points #pointsearned") || short_export)) {
      questions[number].points = column;
    } else if (number > 0 && is_among(word, "mark #mark #grademark")) {
      questions[number].mark = column;
    } else if (number > 0 && is_among(word, "posspt #pointspossible")) {
      questions[number].possible = column;
    }
  }
  std::erase_if(questions, [](const auto& question) { return question.second.points == kNoColumn; });
  return questions;
}

/// Where the export does not say what a question is worth, the most that anyone earned stands for it. Returns how many
/// versions of the key there are.
std::size_t survey_zipgrade(const Table& table, const LearnerColumns& learners, Column version,
                            std::map<std::int64_t, ZipGradeQuestion>& questions) {
  std::set<std::string> versions;
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    if (learners.is_footer(*row) || row->cells.size() <= questions.rbegin()->second.points) {
      continue;
    }
    versions.emplace((*row)[version]);
    for (auto& [number, question] : questions) {
      question.most_earned = std::max(question.most_earned, parse_number((*row)[question.points]).value_or(0.0));
    }
  }
  return versions.size();
}

ItemResult zipgrade_result(const Row& row, const ZipGradeQuestion& question, double points, std::uint32_t item) {
  // Versions may weigh a question differently, so "C" settles it where there is one.
  const double full = points > 0.0 && row[question.mark] == "C"
                          ? points
                          : parse_number(row[question.possible]).value_or(question.most_earned);
  return full > 0.0 ? credited(item, {points, full}, {}) : ItemResult{item, mark_for(points > 0.0)};
}

}  // namespace

bool is_zipgrade_export(const Header& header) {
  return header.has("stu1 #1studentresponse zipgradeid") && !find_zipgrade_questions(header).empty();
}

ResponseLog read_zipgrade_export(Table& table) {
  Header& header = table.header();
  LogBuilder builder(table);
  builder.log.marks_are_final = true;
  builder.log.items_are_numbered = true;
  std::map<std::int64_t, ZipGradeQuestion> questions = find_zipgrade_questions(header);
  for (const auto& [number, question] : questions) {
    header.claim(question.answer, fmt::format("answers to Q{}", number));
    header.claim(question.points, fmt::format("points for Q{}", number));
    header.claim(question.possible, fmt::format("full points for Q{}", number));
    builder.states_full_points = question.possible != kNoColumn || question.mark != kNoColumn;
    header.claim(question.mark, fmt::format("marks for Q{}", number));
  }
  const LearnerColumns learners(header);
  const Column group = header.take("group", "quizclass class");
  const std::size_t versions = survey_zipgrade(table, learners, header.take("key version", "keyversion"), questions);
  if (versions > 1) {
    table.reading().problems.warn(
        {table.file()},
        fmt::format("there are {} versions of the key, so only the marks were kept. Questions go by "
                    "their number: if the versions order them differently, import each version's rows "
                    "apart, with a prefix to its item ids.",
                    versions),
        Remedy::prefix_item_ids);
  }
  table.for_each_row([&](const Row& row) {
    std::vector<ItemResult> results;
    for (const auto& [number, question] : questions) {
      if (const std::optional<double> points = table.points(row, question.points)) {
        results.push_back(zipgrade_result(row, question, *points, builder.item(fmt::format("Q{}", number))));
        results.back().answer = versions > 1 ? "" : row[question.answer];
      }
    }
    if (learners.is_footer(row)) {
      results.clear();
    }
    // A sheet without a student's number is exported with the id 0.
    const std::string name = learners.name(row) == "0" ? learners.full_name(row) : learners.name(row);
    builder.add_sitting(row, name.empty() ? builder.unnamed_learner() : name, row[group], std::nullopt, results);
  });
  return builder.finish("ZipGrade export");
}

}  // namespace ogive::data
