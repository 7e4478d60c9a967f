#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// A field has its answers under "Title", and beside them "Title [Score]" and "Title [Feedback]" in any language.
/// Gives, by column, the answers that it annotates, or kNoColumn.
std::vector<Column> find_annotations(const Header& header) {
  std::unordered_map<std::string_view, Column> by_title;
  for (Column column = header.size(); column-- > 0;) {
    by_title[header.title(column)] = column;
  }
  std::vector<Column> annotated(header.size(), kNoColumn);
  for (Column column = 0; column < header.size(); ++column) {
    const std::string_view title = header.title(column);
    by_title[title] = column;  // Of fields with one title, the nearest before counts.
    const std::string_view field = title.ends_with(']') ? trim(title.substr(0, title.rfind('['))) : "";
    if (const auto found = by_title.find(field); found != by_title.end() && !field.empty() && field != title) {
      annotated[column] = found->second;
    }
  }
  return annotated;
}

struct FormScore {
  std::optional<double> points;  // Empty for "--".
  double full_points = 0.0;
};

/// "1.00 / 1", or "-- / 0" for a field that is not scored.
std::optional<FormScore> parse_form_score(std::string_view cell) {
  const std::size_t slash = cell.find('/');
  const auto full_points = slash == std::string_view::npos ? std::nullopt : parse_number(trim(cell.substr(slash + 1)));
  return full_points ? std::optional(FormScore{parse_number(trim(cell.substr(0, slash))), *full_points}) : std::nullopt;
}

/// By column: whether any row has points to win in it.
std::vector<bool> find_scored_columns(const Table& table) {
  std::vector<bool> scored(table.header().size());
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    for (Column column = 0; column < std::min(scored.size(), row->cells.size()); ++column) {
      scored[column] = scored[column] || parse_form_score((*row)[column]).value_or(FormScore{}).full_points > 0.0;
    }
  }
  return scored;
}

std::vector<ScoredQuestion> claim_form_questions(Table& table, std::span<const Column> annotated, LogBuilder& builder) {
  Header& header = table.header();
  const std::vector<bool> scored = find_scored_columns(table);
  std::vector<ScoredQuestion> questions;
  for (Column column = 0; column < header.size(); ++column) {
    const Column answers = annotated[column];
    if (answers != kNoColumn && scored[column] && header.is_free(answers)) {
      questions.push_back({header.claim(answers, "answers"), header.claim(column, "marks"),
                           builder.titled_question(header.title(answers))});
    }
  }
  return questions;
}

void skip_unscored_fields(const Table& table, std::span<const Column> annotated) {
  for (const Column field : std::set<Column>(annotated.begin(), annotated.end())) {
    if (field != kNoColumn && table.header().is_free(field)) {
      table.skip(fmt::format("the field {} has no points set in the form.", in_quotes(table.header().title(field))));
    }
  }
}

}  // namespace

bool is_google_form(const Header& header) {
  const std::vector<Column> annotated = find_annotations(header);
  std::set<Column> fields;
  return std::ranges::any_of(annotated,
                             [&](Column field) { return field != kNoColumn && !fields.insert(field).second; });
}

ResponseLog read_google_form(Table& table) {
  Header& header = table.header();
  LogBuilder builder(table);
  builder.log.marks_are_final = true;
  builder.log.answers_are_text = true;
  const std::vector<Column> annotated = find_annotations(header);
  const std::vector<ScoredQuestion> questions = claim_form_questions(table, annotated, builder);
  for (Column column = 0; column < header.size(); ++column) {
    if (annotated[column] != kNoColumn && header.is_free(column)) {
      header.claim(column, "not kept");  // Or "Name [Score]" could pass for a name.
    }
  }
  const LearnerColumns learners(header);
  const Column group = header.take("group", spellings::kGroup);
  Column time = header.take("time", spellings::kTime);
  time =
      time == kNoColumn && header.is_free(0) && std::ranges::count(annotated, 0U) == 0 ? header.claim(0, "time") : time;
  TimeColumn times(table, time);
  skip_unscored_fields(table, annotated);
  table.for_each_row([&](const Row& row) {
    std::vector<ItemResult> results;
    for (const ScoredQuestion& question : questions) {
      const std::optional<FormScore> score = parse_form_score(row[question.points]);
      if (!score && !is_missing(row[question.points])) {
        table.reject(row, question.points, "a score such as 1.00 / 1");
      }
      if (score && score->points && score->full_points > 0.0) {
        results.push_back(credited(question.item, {*score->points, score->full_points}, row[question.answers]));
      }
    }
    const std::optional<Time> submitted = times.try_read(row);
    const std::string name = learners.name(row);
    builder.add_sitting(row, name.empty() ? builder.anonymous_learner(submitted, row[time]) : name, row[group],
                        submitted, results);
  });
  return builder.finish("Google Forms quiz");
}

}  // namespace ogive::data
