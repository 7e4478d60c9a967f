#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

enum class Mark : std::uint8_t { wrong, right, none };

/// One row of a log. Learner, item and answer are positions in the log's tables.
struct LogRow {
  std::uint32_t learner = 0;
  std::uint32_t item = 0;
  Mark mark = Mark::none;    // None where the file gives only the answer.
  std::uint32_t answer = 0;  // 0 for none.
  std::optional<Time> time;
  std::optional<float> seconds;
  std::size_t line = 0;
  std::optional<double> order;  // A number that rises with time. It is not read back.
  /// A whole number up to kHighestScore, where the file gives part marks. `mark` then says whether it is the top one.
  std::optional<std::uint8_t> score;
};

inline constexpr std::uint8_t kNoScore = 255;

/// How a file scores one of its items.
struct ItemScoring {
  int max_score = 1;  // The highest score in the file, unless it is `stated`.
  bool stated = false;
  /// What full marks are worth in a quiz system. Its scores are shares of that, on the smallest scale that fits.
  std::optional<double> points;
};

/// Rows in the file's order, stored by column so that a column the file lacks takes no memory.
class LogRows {
 public:
  struct Columns {
    std::vector<std::uint32_t> learners;
    std::vector<std::uint32_t> items;
    std::vector<Mark> marks;
    std::vector<std::uint8_t> scores;  // Empty, or one for each row.
  };
  enum class LineFor { each_row, each_learner };

  LogRows() = default;
  /// All the rows at once, from lines that follow each other.
  LogRows(Columns columns, std::size_t first_line, LineFor lines);

  void reserve(std::size_t rows);
  void add(const LogRow& row);
  /// A row with nothing but these.
  void add_marked(std::uint32_t learner, std::uint32_t item, Mark mark, std::size_t line) {
    if (line != next_line_) {
      note_line(line);
    }
    next_line_ = line + 1;
    learners_.push_back(learner);
    items_.push_back(item);
    marks_.push_back(mark);
  }
  /// Such rows from lines that follow each other. `scores` is empty, or has one for each.
  void add_marked(std::span<const std::uint32_t> learners, std::span<const std::uint32_t> items,
                  std::span<const Mark> marks, std::span<const std::uint8_t> scores, std::size_t first_line);
  /// Replaces the scores, which are as scores() gives them.
  void set_scores(std::vector<std::uint8_t> scores) { scores_ = std::move(scores); }
  /// Of the rows with a score, those that reach their item's top score become right and the others wrong.
  void mark_by_scores(std::span<const ItemScoring> scoring);
  [[nodiscard]] LogRow operator[](std::size_t index) const;
  [[nodiscard]] std::size_t size() const { return marks_.size(); }

  [[nodiscard]] std::span<const std::uint32_t> learners() const { return learners_; }
  [[nodiscard]] std::span<const std::uint32_t> items() const { return items_; }
  [[nodiscard]] std::span<const Mark> marks() const { return marks_; }
  /// These two end at the last row that has a value. A row without one has kNoScore, or the answer 0.
  [[nodiscard]] std::span<const std::uint8_t> scores() const { return scores_; }
  [[nodiscard]] std::span<const std::uint32_t> answers() const { return answers_; }

  /// Row numbers, learner by learner: learner l has rows[starts[l]] up to rows[starts[l + 1]].
  struct Grouped {
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> starts;

    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t learner) const {
      return std::span(rows).subspan(starts[learner], starts[learner + 1] - starts[learner]);
    }
  };
  /// Each learner's rows come oldest first: by time if all have one, else by their order, else as in the file.
  [[nodiscard]] Grouped by_learner(std::size_t learner_count) const;
  /// The `starts` of that, if it would leave every row in its place, as in most big logs. Otherwise empty.
  [[nodiscard]] std::vector<std::uint32_t> starts_if_grouped(std::size_t learner_count) const;

 private:
  /// For the next row, when it does not stand on the line after the last one.
  void note_line(std::size_t line);
  [[nodiscard]] std::size_t line_of(std::size_t index) const;
  void sort_by_order(std::span<std::uint32_t> rows) const;

  std::vector<std::uint32_t> learners_;
  std::vector<std::uint32_t> items_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> lines_;  // The rows past its end follow line by line.
  LineFor line_for_ = LineFor::each_row;
  std::size_t next_line_ = static_cast<std::size_t>(-1);
  // These end at the last row that has a value.
  std::vector<std::uint32_t> answers_;
  std::vector<Time> times_;
  std::vector<float> seconds_;
  std::vector<double> orders_;
  std::vector<std::uint8_t> scores_;
};

/// One wording of a question in Moodle's responses report. Each order of its options is another.
struct PrintedQuestion {
  std::string slot;     // "Q3".
  std::string summary;  // Empty unless the report has the questions' text.
  std::optional<std::string> right_answer;
  bool has_no_key = false;  // The report has a column for it, but no right answer, as for an essay.
};

/// The cells of such a report, since only the bank can settle what some of them mean.
struct PrintedResponses {
  std::vector<PrintedQuestion> questions;
  std::vector<std::string> responses;
  LogRows rows;                      // Their items and answers are positions in these two.
  std::vector<ItemScoring> scoring;  // By question; empty if no row has a score.
};

/// A file of results, read without a database. Names are in the order they were first seen.
struct ResponseLog {
  std::string file;
  std::string format;  // As in FileLayout.
  std::vector<std::string> learners;
  std::vector<std::string> groups;  // By learner; "" for none.
  std::vector<std::string> items;   // Their ids.
  /// By item, or empty: what the file says of each question, such as its text. Options without a key only serve
  /// to recognise it.
  std::vector<Item> questions;
  std::vector<std::string> answers{""};  // As written: letters, a number or an option's text.
  LogRows rows;
  std::vector<ItemScoring> scoring;  // By item; empty if no row has a score.
  PrintedResponses printed;
  std::vector<std::optional<ItemIndex>> bank_items;  // By item, once the log has been joined to a bank.

  bool marks_are_final = false;     // Another system marked them, so a mark outranks the answer beside it.
  bool answers_are_text = false;    // "A" is then an option's text and not its label.
  bool items_are_numbered = false;  // Ids are only positions in a quiz: Q1, Q2, ...
  bool items_are_columns = false;   // Some may then be no questions at all.
};

inline constexpr std::string_view kNotReached = "there is no answer, so the question counts as not reached.";
inline constexpr std::string_view kMoodleGradesReport = "Moodle grades report";
inline constexpr std::string_view kMoodleResponsesReport = "Moodle responses report";
inline constexpr std::string_view kCanvasReport = "Canvas student analysis";
inline constexpr std::string_view kXapiStatements = "xAPI statements";
inline constexpr std::string_view kUnmarkedStatement = "the statement has no success or score, and no key marks it.";

/// What Reading::format may be for read_response_log.
[[nodiscard]] const std::vector<std::string>& result_formats();

/// Reads a long or wide table, the export of a quiz system, or xAPI statements.
[[nodiscard]] ResponseLog read_response_log(InputFile file, Reading& reading);

}  // namespace ogive::data
