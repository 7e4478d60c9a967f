#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/mark_columns.hpp"
#include "ogive/data/results/negative_marking.hpp"
#include "ogive/data/results/plain_rows.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kSecondsSpellings =
    "seconds secs times timesec timeseconds timeinseconds responsetime rt duration timetaken timespent elapsed "
    "elapsedtime sekunden dauer secondes duree segundos";

/// Numbers that rise from answer to answer, and those that count a learner's tries.
constexpr std::string_view kOrderSpellings =
    "orderid order answerorder responseorder sequence sequencenumber sequenceno seq logid problemlogid";
constexpr std::string_view kAttemptSpellings =
    "attempt attemptnumber attemptno attemptnum try versuch tentative intento";

class LongTableReader {
 public:
  explicit LongTableReader(Table& table) : table_(table) {
    if (mark_ == kNoColumn && answer_ == kNoColumn) {
      table.refuse_header(
          R"(there is no "correct" column (0 or 1), no "score" column and no "answer" column (letters))");
    }
    if (mark_ == kNoColumn && holds_marks(answer_)) {
      mark_ = columns_.correct = header_.claim(std::exchange(answer_, kNoColumn), "correct");
    }
  }

  ResponseLog read() {
    builder_.log.rows.reserve(table_.expected_rows());
    const bool is_bare = header_.size() == 3 && mark_ != kNoColumn;
    const auto visit = [&](const Row& row) { is_bare ? read_bare_row(row) : read_row(row); };
    if (is_bare && learner_ == 0 && item_ == 1 && table_.separator() != kSheetCellEnd) {
      PlainRows plain(builder_, table_.separator(), mark_ == columns_.score);
      table_.for_each_row(visit, [&](RowScanner& scanner) { plain.take(scanner); });
    } else {
      table_.for_each_row(visit);
    }
    if (has_penalties_.value_or(false)) {
      builder_.log.rows.set_scores({});
    }
    if (time_ == kNoColumn && order_ == kNoColumn) {  // Then the rows' order decides which attempt was the first.
      table_.warn_of_ignored_columns([this](Column column) {
        std::string_view keyword = header_.keyword(column);
        return scan::take_end(keyword, {"timestamp", "starttime", "endtime", "date", "datetime"}) &&
               !scan::contains(keyword, "birth");
      });
    }
    return builder_.finish("long table");
  }

 private:
  /// Psychometric data often heads its marks "response".
  [[nodiscard]] bool holds_marks(Column column) const {
    bool any_zero = false;
    RowScanner scanner = table_.scan();
    while (const Row* row = scanner.next()) {
      const std::string_view cell = (*row)[column];
      if (cell != "0" && cell != "1" && !is_missing(cell)) {
        return false;
      }
      any_zero = any_zero || cell == "0";
    }
    return any_zero;
  }

  [[nodiscard]] bool has_penalties(const Row& first) {
    if (!has_penalties_) {
      NegativeMarking scores;
      RowScanner scanner = table_.scan();
      while (const Row* row = scanner.next()) {
        if (!is_missing((*row)[mark_]) && !is_footer_label((*row)[learner_])) {
          scores.observe(parse_number((*row)[mark_]));
        }
      }
      has_penalties_ = scores.has_penalty();
      if (*has_penalties_) {
        table_.warn(first, scores.explain());
      }
    }
    return *has_penalties_;
  }

  [[nodiscard]] std::optional<double> read_order(const Row& row) const {
    if (attempt_ == kNoColumn) {
      return order_ == kNoColumn ? std::nullopt : parse_number(row[order_]);
    }
    // The rows of one attempt stay as they are.
    const std::optional<double> attempt = parse_number(row[attempt_]);
    return attempt ? std::optional(*attempt * 0x1p32 + static_cast<double>(builder_.log.rows.size())) : std::nullopt;
  }

  /// Whether the cell is a number in a test with negative marks.
  [[nodiscard]] bool is_penalised(const Row& row, std::string_view cell) {
    return parse_number(cell) && columns_.max_score == kNoColumn && !is_footer_label(row[learner_]) &&
           has_penalties(row);
  }

  /// Gives the response its score and a mark that holds until the top scores are known. Returns the row's max_score.
  std::optional<int> read_score(const Row& row, LogRow& response) {
    const std::string_view cell = row[columns_.score];
    const std::optional<int> score = parse_score(cell);
    const std::optional<int> top = parse_score(row[columns_.max_score]);
    if (is_missing(cell)) {
      return top > 0 ? top : std::nullopt;
    }
    if (!score) {
      const std::optional<bool> right = parse_yes_no(cell);
      if (!right && !(mark_ == columns_.score && is_penalised(row, cell))) {
        table_.reject(row, columns_.score, fmt::format("a whole number from 0 to {}", kHighestScore));
      }
      response.mark = mark_for(right ? *right : parse_number(cell) > 0.0);
      return std::nullopt;
    }
    if (*score > 9 && is_footer_label(row[learner_])) {
      throw BadRow("a total is no score.");
    }
    if (top.value_or(0) == 0 && !is_missing(row[columns_.max_score])) {
      table_.reject(row, columns_.max_score, fmt::format("a whole number from 1 to {}", kHighestScore));
    }
    check_score(score, top, response.mark);
    response.score = static_cast<std::uint8_t>(*score);
    response.mark = response.mark == Mark::none ? mark_for(*score > 0) : response.mark;
    return top;
  }

  [[nodiscard]] Mark read_mark(const Row& row) {
    const std::string_view cell = row[columns_.correct];
    if (cell.size() == 1 && (cell[0] == '0' || cell[0] == '1')) {
      return mark_for(cell[0] == '1');
    }
    if (is_missing(cell)) {
      return Mark::none;
    }
    const std::optional<bool> right = parse_yes_no(cell);
    if (!right && is_penalised(row, cell)) {
      return mark_for(parse_number(cell) > 0.0);
    }
    if (!right) {
      table_.reject(row, mark_,
                    cell == "2"
                        ? R"(1 or 0. Head the column "score" for part marks, or "answer" for the options chosen)"
                        : "1 or 0 (or true or false)");
    }
    return mark_for(*right);
  }

  [[nodiscard]] std::optional<float> read_seconds(const Row& row) const {
    if (is_missing(row[seconds_])) {
      return std::nullopt;
    }
    const double seconds = parse_duration(row[seconds_]).value_or(-1.0);
    if (seconds < 0.0 || seconds > 1e9) {
      table_.reject(row, seconds_, "a number of seconds, 0 or more");
    }
    return static_cast<float>(seconds);
  }

  /// Just a learner, an item and a 0 or 1, where PlainRows does not take them.
  void read_bare_row(const Row& row) {
    const std::string_view mark = row[mark_];
    if (mark.size() != 1 || (mark[0] | 1) != '1' || mark_ == columns_.score) {
      read_row(row);
      return;
    }
    const std::string_view learner = table_.id(row, learner_);
    const std::string_view item = table_.id(row, item_);
    builder_.log.rows.add_marked(builder_.learner(learner), builder_.item(item), mark_for(mark[0] == '1'), row.line);
  }

  void read_row(const Row& row) {
    const std::string_view learner = table_.id(row, learner_);
    const std::string_view item = table_.id(row, item_);
    LogRow response{.mark = read_mark(row), .line = row.line, .order = read_order(row)};
    const bool marked_wrong = response.mark == Mark::wrong;
    const std::optional<int> max_score = columns_.score == kNoColumn ? std::nullopt : read_score(row, response);
    const bool may_be_option =
        table_.reading().keeps_blank_words && (mark_ == kNoColumn || response.mark != Mark::none);
    const bool answered = !row[answer_].empty() && (may_be_option || !is_missing(row[answer_]));
    if (response.mark == Mark::none && !answered) {
      if (const Column first = std::min(mark_, answer_); first >= row.cells.size()) {
        table_.reject(row, first, "filled in");
      }
      table_.skip(row, std::string(kNotReached));
      return;
    }
    if (seconds_ != kNoColumn) {
      response.seconds = read_seconds(row);
    }
    if (time_ != kNoColumn) {
      response.time = times_.read(row);
    }
    response.item = builder_.item(item);
    if (max_score) {
      builder_.scores.state_max_score(response.item, *max_score);
    } else if (marked_wrong && response.score) {
      builder_.scores.note_short_of_top(response.item, *response.score);
    }
    response.learner = builder_.learner(learner, row[group_]);
    response.answer = answered ? builder_.answer(row[answer_]) : 0;
    builder_.log.rows.add(response);
  }

  Table& table_;
  Header& header_ = table_.header();
  LogBuilder builder_{table_};
  Column learner_ =
      table_.require("learner", header_.has(spellings::kLearner) || !header_.has("id") ? spellings::kLearner : "id");
  Column item_ = table_.require("item", spellings::kItem);
  MarkColumns columns_ = claim_mark_columns(table_, learner_, item_);
  Column mark_ = columns_.correct != kNoColumn ? columns_.correct : columns_.score;
  Column answer_ = header_.take("answer", spellings::kAnswer);
  Column seconds_ = header_.take("seconds", kSecondsSpellings);
  Column group_ = header_.take("group", spellings::kGroup);
  Column time_ = header_.take("time", spellings::kTime);
  Column order_ = header_.take("order", kOrderSpellings);
  Column attempt_ = order_ == kNoColumn ? header_.take("attempt", kAttemptSpellings) : kNoColumn;
  TimeColumn times_{table_, time_};
  std::optional<bool> has_penalties_;  // Looked into at the first mark that is neither 0 nor 1.
};

}  // namespace

bool is_long_table(const Header& header) {
  const bool has_result = has_mark_heading(header) || header.has(spellings::kAnswer);
  // Two of the three are enough to say which one is missing, unless they are a wide table's name and total.
  return header.has(spellings::kItem)
             ? has_result || header.has(spellings::kLearner)
             : has_result && header.has(spellings::kLearner) && header.size() <= 3 && header.has("correct answer");
}

ResponseLog read_long_table(Table& table) { return LongTableReader(table).read(); }

}  // namespace ogive::data
