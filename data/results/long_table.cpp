#include <algorithm>
#include <utility>

#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/negative_marking.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kMarkSpellings =
    "correct iscorrect answeredcorrectly correctness right isright score itemscore result outcome mark resp richtig "
    "korrekt correcto correcta correto acierto acertou corretto";

constexpr std::string_view kSecondsSpellings =
    "seconds secs times timesec timeseconds timeinseconds responsetime rt duration timetaken timespent elapsed "
    "elapsedtime sekunden dauer secondes duree segundos";

/// Numbers that rise from answer to answer, and those that count a learner's tries.
constexpr std::string_view kOrderSpellings =
    "orderid order answerorder responseorder sequence sequencenumber sequenceno seq logid problemlogid";
constexpr std::string_view kAttemptSpellings =
    "attempt attemptnumber attemptno attemptnum try versuch tentative intento";

/// Beside answers, a column such as "score" may be a total or points, and is then one of the extra columns.
bool has_mark_column(const Table& table) {
  const Header& header = table.header();
  const Column column = header.find(kMarkSpellings);
  if (column == kNoColumn || !header.has("answer") || !is_among(header.keyword(column), "score result outcome mark")) {
    return column != kNoColumn;
  }
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    if (!is_missing((*row)[column]) && !parse_yes_no((*row)[column])) {
      return false;
    }
  }
  return true;
}

class LongTableReader {
 public:
  explicit LongTableReader(Table& table) : table_(table) {
    if (mark_ == kNoColumn && answer_ == kNoColumn) {
      table.refuse_header(R"(there is no "correct" column (0 or 1) and no "answer" column (letters))");
    }
    if (mark_ == kNoColumn && holds_marks(answer_)) {
      mark_ = header_.claim(std::exchange(answer_, kNoColumn), "correct");
    }
  }

  ResponseLog read() {
    builder_.log.rows.reserve(table_.expected_rows());
    if (header_.size() == 3 && mark_ != kNoColumn) {
      table_.for_each_row([this](const Row& row) { read_bare_row(row); });
    } else {
      table_.for_each_row([this](const Row& row) { read_row(row); });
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

  [[nodiscard]] Mark read_mark(const Row& row) {
    const std::string_view cell = row[mark_];
    if (cell.size() == 1 && (cell[0] == '0' || cell[0] == '1')) {
      return mark_for(cell[0] == '1');
    }
    if (is_missing(cell)) {
      return Mark::none;
    }
    const std::optional<bool> right = parse_yes_no(cell);
    if (const std::optional<double> score = parse_number(cell);
        !right && score && !is_footer_label(row[learner_]) && has_penalties(row)) {
      return mark_for(*score > 0.0);
    }
    if (!right) {
      table_.reject(row, mark_,
                    cell == "2"
                        ? R"(1 or 0. The column was taken as scores: head it "answer" if it holds the options chosen)"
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

  /// The usual big log has just a learner, an item and a 0 or 1.
  void read_bare_row(const Row& row) {
    const std::string_view mark = row[mark_];
    if (mark.size() != 1 || (mark[0] | 1) != '1') {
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
    response.learner = builder_.learner(learner, row[group_]);
    response.item = builder_.item(item);
    response.answer = answered ? builder_.answer(row[answer_]) : 0;
    builder_.log.rows.add(response);
  }

  Table& table_;
  Header& header_ = table_.header();
  LogBuilder builder_{table_};
  Column learner_ =
      table_.require("learner", header_.has(spellings::kLearner) || !header_.has("id") ? spellings::kLearner : "id");
  Column item_ = table_.require("item", spellings::kItem);
  Column mark_ = has_mark_column(table_) ? table_.require("correct", kMarkSpellings) : kNoColumn;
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
  const bool has_result = header.has(kMarkSpellings) || header.has(spellings::kAnswer);
  // Two of the three are enough to say which one is missing, unless they are a wide table's name and total.
  return header.has(spellings::kItem)
             ? has_result || header.has(spellings::kLearner)
             : has_result && header.has(spellings::kLearner) && header.size() <= 3 && header.has("correct answer");
}

ResponseLog read_long_table(Table& table) { return LongTableReader(table).read(); }

}  // namespace ogive::data
