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

constexpr std::string_view kPointsWords = "points punkte puntos pontos punti punten";
constexpr std::string_view kCompletionHeadings =
    "completiontime fertigstellungszeit heuredefin horadefinalizacion horadeconclusao oradicompletamento "
    "tijdvanvoltooien";

/// A column headed "Points - Title" or "Feedback - Title", in any language.
struct FieldNote {
  Column column;
  Column field;
  std::string_view word;
};

std::vector<FieldNote> find_field_notes(const Header& header) {
  constexpr std::size_t kLongestWord = 40;
  constexpr std::size_t kCutHeadingBytes = 240;  // Excel cuts a table's headings at 255 characters.
  std::unordered_map<std::string_view, Column> by_title;
  for (Column column = header.size(); column-- > 0;) {
    by_title[header.title(column)] = column;
  }
  std::vector<FieldNote> notes;
  for (Column column = 0, last_field = 0; column < header.size(); ++column) {
    const std::string_view title = header.title(column);
    by_title[title] = column;  // Of fields with one title, the nearest before counts.
    const std::size_t notes_before = notes.size();
    for (const std::string_view mark : {" - ", " – ", " — ", ": ", "："}) {
      const std::size_t at = title.substr(0, kLongestWord).find(mark);
      if (at == std::string_view::npos || notes.size() > notes_before) {
        continue;
      }
      const std::string_view field = trim(title.substr(at + mark.size()));
      if (const auto found = by_title.find(field); found != by_title.end() && !field.empty()) {
        notes.push_back({column, found->second, trim(title.substr(0, at))});
      } else if (title.size() > kCutHeadingBytes && last_field < column &&
                 header.title(last_field).starts_with(field)) {
        notes.push_back({column, last_field, trim(title.substr(0, at))});
      }
    }
    last_field = notes.size() > notes_before ? last_field : column;
  }
  return notes;
}

/// The word that heads the points: a known one, or else the first, as they come before the feedback.
std::string_view points_word(const std::vector<FieldNote>& notes) {
  const auto known = std::ranges::find_if(notes, [](const FieldNote& note) { return spells(note.word, kPointsWords); });
  return (known != notes.end() ? *known : notes.front()).word;
}

struct FormColumn {
  bool is_filled = false;
  std::optional<double> greatest;  // Of its numbers.
};

std::vector<FormColumn> survey_form_columns(const Table& table) {
  std::vector<FormColumn> columns(table.header().size());
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    const bool is_total = is_footer_label((*row)[0]);
    for (Column column = 0; column < std::min(columns.size(), row->cells.size()) && !is_total; ++column) {
      columns[column].is_filled = columns[column].is_filled || !is_missing((*row)[column]);
      columns[column].greatest = std::max(columns[column].greatest, parse_number((*row)[column]));
    }
  }
  return columns;
}

/// Claims the notes, and returns those that hold points.
std::vector<FieldNote> claim_field_notes(Header& header, const std::vector<FieldNote>& notes,
                                         std::span<const FormColumn> columns) {
  const std::string_view word = points_word(notes);
  std::vector<FieldNote> points;
  for (const FieldNote& note : notes) {
    header.claim(note.column, "not kept");
    if (note.word == word) {
      points.push_back(note);
    }
    if (note.word == word && columns[note.column].greatest > 0.0) {
      header.claim(note.field, "answers");  // Before a question such as "Name?" can pass for a name.
    }
  }
  return points;
}

/// The file does not say what a question is worth, so the most that anyone earned stands for it.
std::vector<ScoredQuestion> claim_scored_fields(Table& table, std::span<const FieldNote> notes,
                                                std::span<const FormColumn> columns, LogBuilder& builder) {
  Header& header = table.header();
  std::vector<ScoredQuestion> questions;
  for (const FieldNote& points : notes) {
    const std::string& title = header.title(points.field);
    const std::optional<double> most = columns[points.column].greatest;
    if (most > 0.0 || (most && header.is_free(points.field))) {
      questions.push_back({header.claim(points.field, "answers"), header.claim(points.column, "marks"),
                           builder.titled_question(title), *most});
      if (*most <= 0.0) {
        table.warn(
            fmt::format("nobody earned a point for {}, so every answer was marked wrong. If it is no question, delete "
                        "its columns.",
                        in_quotes(title)));
      }
    } else if (header.is_free(points.field)) {
      table.skip(fmt::format("the field {} has no points.", in_quotes(title)));
    }
  }
  return questions;
}

}  // namespace

bool is_microsoft_form(const Header& header) {
  const std::vector<FieldNote> notes = find_field_notes(header);
  std::set<Column> fields;
  return std::ranges::any_of(notes, [&](const FieldNote& note) {
    return spells(note.word, kPointsWords) || (header.keyword(0) == "id" && !fields.insert(note.field).second);
  });
}

ResponseLog read_microsoft_form(Table& table) {
  Header& header = table.header();
  LogBuilder builder(table);
  builder.log.marks_are_final = true;
  builder.log.answers_are_text = true;
  builder.states_full_points = false;
  const std::vector<FormColumn> columns = survey_form_columns(table);
  const std::vector<FieldNote> notes = find_field_notes(header);
  const std::vector<FieldNote> point_notes = claim_field_notes(header, notes, columns);
  header.take("number of the response", "id");  // It names no learner: every form counts from 1.
  for (Column column = 0; column < header.size(); ++column) {
    if (header.is_free(column) && !columns[column].is_filled) {
      header.claim(column, "empty");  // A form for people who do not sign in asks for the name itself.
    }
  }
  // These come first in every language.
  const bool has_fixed_columns = header.keyword(0) == "id" && notes.front().field > 4;
  Column time = header.take("time", kCompletionHeadings);
  time = time == kNoColumn && has_fixed_columns && header.is_free(2) ? header.claim(2, "time") : time;
  LearnerColumns learners(header);
  if (has_fixed_columns && header.is_free(3)) {
    learners.prefer(header, 3);
  }
  const Column group = header.take("group", spellings::kGroup);
  const std::vector<ScoredQuestion> questions = claim_scored_fields(table, point_notes, columns, builder);
  TimeColumn times(table, time);

  table.for_each_row([&](const Row& row) {
    if (is_footer_label(row[0])) {
      throw BadRow("the row is no response.");
    }
    const std::optional<Time> submitted = times.try_read(row);
    std::vector<ItemResult> results;
    for (const auto& [answers, marks, item, most] : questions) {
      // Its workbook leaves out the empty cells at a row's end.
      if (const auto points = marks < row.cells.size() ? table.points(row, marks) : std::nullopt) {
        results.push_back(most > 0.0 ? credited(item, {*points, most}, row[answers])
                                     : ItemResult{item, Mark::wrong, row[answers]});
      }
    }
    const std::string name = learners.name(row);
    builder.add_sitting(row,
                        name.empty() || is_anonymous(name) ? builder.anonymous_learner(submitted, row[time]) : name,
                        row[group], submitted, results);
  });
  return builder.finish("Microsoft Forms quiz");
}

}  // namespace ogive::data
