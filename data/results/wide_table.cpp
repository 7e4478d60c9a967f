#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/learner_columns.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/negative_marking.hpp"
#include "ogive/data/results/wide_codes.hpp"
#include "ogive/data/results/wide_scores.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kKeyRowLabels =
    "key answerkey keys answers correct correctanswer correctanswers solution master losung schlussel corrige cle "
    "clave gabarito";

constexpr std::string_view kNotItemHeadings =
    "attempt total totalscore score sum rawscore points totalpoints percent percentage percentcorrect freq summe "
    "gesamt punkte punktzahl nota puntuacion pontuacao";

/// These usually describe a learner or a sitting, but a question that is headed by a word may have one too.
constexpr std::string_view kDescriptionHeadings =
    "grade mark result passed pass rank age gender sex school country language duration seconds comment "
    "comments note notes remarks weight version form booklet";

/// What studies record of a learner, often as 0 and 1.
constexpr std::string_view kBackgroundHeadings =
    "female male woman man girl boy isfemale ismale minority ethnicity race immigrant migrant native nativespeaker ell "
    "esl iep disability ses lunch urban rural treatment treat treated control condition focal major flagged wave "
    "cluster";

constexpr std::string_view kFrequencyHeadings = "freq freqs frequency frequencies haufigkeit frequence frecuencia";
/// Beside a learner's name, these count something else.
constexpr std::string_view kCountHeadings = "count counts n obs observed anzahl";

/// How many of a column's cells are filled, and how many of those read as right or wrong.
struct ColumnSurvey {
  std::size_t filled = 0;
  std::size_t marks = 0;
  std::size_t ones_and_twos = 0;
  double highest = 0.0;          // Of its numbers.
  bool has_words = false;        // More than a label or a digit.
  bool has_blank_words = false;  // Such as "NA".
  NegativeMarking scores;
};

/// "item" for "Item 12b"; all of a heading without a number.
std::string_view family_of(std::string_view keyword) { return keyword.substr(0, keyword.find_first_of("0123456789")); }

/// "B", or "B." as it stands before an option.
std::optional<Choice> letters_in(std::string_view cell) {
  return Choice::parse(cell.substr(0, cell.size() - (cell.ends_with('.') || cell.ends_with(')') ? 1 : 0)));
}

class WideTableReader {
 public:
  explicit WideTableReader(Table& table) : table_(table) {
    survey();
    refuse_frequencies();
    refuse_melted_table();
    const bool is_surely_wide = !learners_.empty() || key_line_ != 0 || !table.reading().format.empty();
    if (!is_surely_wide) {
      table.require_header_row();
    }
    // A first column without a known heading names the learners, unless it is clearly an item.
    if (learners_.empty() && header_.is_free(0) && (header_.title(0).empty() || !looks_like_item(0))) {
      learners_.prefer(header_, 0);
      survey();
    }
    choose_items(is_surely_wide);
    if (!is_surely_wide && key_line_ == 0 && !cells_are_marks_) {
      table.require_table_layout();
    }
  }

  ResponseLog read() {
    builder_.log.items_are_columns = true;
    builder_.expects_one_sitting_each = time_ == kNoColumn && header_.find("attempt") == kNoColumn;
    table_.for_each_row([this](const Row& row) { read_row(row); });
    codes_.report(table_.file(), table_.reading().problems);
    return builder_.finish(key_line_ != 0 ? "wide table with a key row" : "wide table");
  }

 private:
  struct ItemColumn {
    Column column;
    std::uint32_t item;
    std::optional<int> max_score;
  };

  [[nodiscard]] bool is_key_row(const Row& row) const {
    return spells(learners_.name(row), kKeyRowLabels) || (!header_.is_free(0) && spells(row[0], kKeyRowLabels));
  }

  /// Taking each pattern of answers for one learner would give wrong results with no sign of it.
  void refuse_frequencies() {
    Column column = header_.find(kFrequencyHeadings);
    column = column == kNoColumn && learners_.empty() ? header_.find(kCountHeadings) : column;
    if (column == kNoColumn || key_line_ != 0) {
      return;
    }
    RowScanner scanner = table_.scan();
    while (const Row* row = scanner.next()) {
      if (parse_number((*row)[column]).value_or(0.0) > 1.0) {
        throw Error::invalid(table_.header_place(),
                             fmt::format("the column {} makes this a table of frequencies, but each row must be one "
                                         "learner. Repeat each row that many times (expand.table() in mirt), or remove "
                                         "the column if it means something else.",
                                         in_quotes(header_.title(column))));
      }
    }
  }

  /// Its "value" would pass for the one question.
  void refuse_melted_table() const {
    const Column ids = header_.find("variable");
    if (ids != kNoColumn && header_.find("value") == ids + 1 && key_line_ == 0 && !holds_marks(ids)) {
      throw Error::invalid(table_.header_place(),
                           R"(the columns "variable" and "value" make this a table with a row for each answer. Head )"
                           R"(the first "item", and the second "correct", "score" or "answer".)");
    }
  }

  void survey() {
    surveys_.assign(header_.size(), {});
    first_cells_are_short_ = true;
    RowScanner scanner = table_.scan();
    while (const Row* row = scanner.next()) {
      if (key_line_ == 0 && is_key_row(*row)) {
        key_line_ = row->line;
        keys_.assign(row->cells.begin(), row->cells.end());
        keys_.resize(header_.size());
      } else if ((max_score_line_ == 0 || max_score_line_ == row->line) && is_max_score_row(*row, learners_)) {
        max_score_line_ = row->line;
        max_scores_.assign(row->cells.begin(), row->cells.end());
        max_scores_.resize(header_.size());
      } else if (!learners_.is_footer(*row)) {
        survey_row(*row);
      }
    }
  }

  void survey_row(const Row& row) {
    first_cells_are_short_ = first_cells_are_short_ && (is_missing(row[0]) || (row[0].size() == 1 && row[0] >= "A"));
    for (Column column = 0; column < std::min(row.cells.size(), header_.size()); ++column) {
      const std::string_view cell = row[column];
      ColumnSurvey& seen = surveys_[column];
      if (is_missing(cell)) {
        seen.has_blank_words = seen.has_blank_words || !cell.empty();
      } else if (header_.is_free(column)) {
        const bool digit = cell.size() == 1 && scan::is_digit(cell[0]);
        const std::optional<double> number = digit                      ? std::optional<double>(cell[0] - '0')
                                             : scan::is_letter(cell[0]) ? std::nullopt
                                                                        : parse_number(cell);
        ++seen.filled;
        seen.marks += (digit ? cell[0] <= '1' : parse_yes_no(cell).has_value()) ? 1U : 0U;
        seen.ones_and_twos += number == 1.0 || number == 2.0 ? 1U : 0U;
        seen.highest = std::max(seen.highest, number.value_or(0.0));
        seen.has_words = seen.has_words || (cell.size() > 1 && std::ranges::any_of(cell, scan::is_lower));
        seen.scores.observe(number);
      }
    }
  }

  [[nodiscard]] bool holds_marks(Column column) const {
    return 4 * surveys_[column].marks >= 3 * surveys_[column].filled;
  }
  [[nodiscard]] bool looks_like_item(Column column) const {
    return holds_marks(column) || surveys_[column].scores.has_penalty() || first_cells_are_short_;
  }

  [[nodiscard]] bool is_numbered(Column column) const {
    return family_of(header_.keyword(column)) != header_.keyword(column);
  }

  [[nodiscard]] bool may_be_item(Column column) const {
    return header_.is_free(column) && !header_.title(column).empty() &&
           !is_among(header_.keyword(column), kNotItemHeadings) &&
           !is_among(header_.keyword(column), kDescriptionHeadings);
  }

  /// Whether the cells are marks, scores with penalties or answers.
  void choose_reading(const std::vector<Column>& columns) {
    const auto count = [&](const auto& test) {
      return static_cast<std::size_t>(
          std::ranges::count_if(columns, [&](Column column) { return test(surveys_[column]); }));
    };
    const auto penalised =
        std::ranges::find_if(columns, [&](Column column) { return surveys_[column].scores.has_penalty(); });
    has_penalties_ = key_line_ == 0 && penalised != columns.end() &&
                     2 * count([](const ColumnSurvey& seen) { return seen.scores.fits(); }) > columns.size();
    if (has_penalties_) {
      table_.warn(surveys_[*penalised].scores.explain());
    }
    const auto holds_a_two = [&](Column column) {
      return surveys_[column].marks < surveys_[column].filled && !is_among(header_.keyword(column), kCountHeadings);
    };
    const bool ones_and_twos = count([](const ColumnSurvey& seen) { return seen.ones_and_twos < seen.filled; }) == 0 &&
                               std::ranges::any_of(columns, holds_a_two);
    const auto marked = std::ranges::count_if(columns, [&](Column column) { return holds_marks(column); });
    cells_are_marks_ =
        has_penalties_ || (key_line_ == 0 && !ones_and_twos && 2 * static_cast<std::size_t>(marked) > columns.size());
    if (key_line_ == 0 && !has_penalties_ &&
        (max_score_line_ != 0 || numbers_ == WideNumbers::scores || std::ranges::any_of(columns, holds_a_two))) {
      choose_scores(columns);
    }
    answers_are_words_ = !cells_are_marks_ && count([](const ColumnSurvey& seen) { return seen.has_words; }) > 0;
  }

  /// Numbers are scores under a row of top scores, where the caller says so, beside their total, or among numbered
  /// columns of 0s and 1s.
  void choose_scores(const std::vector<Column>& columns) {
    const auto is_numeric = [&](Column column) { return surveys_[column].scores.is_numeric(); };
    if (max_score_line_ != 0) {
      const auto has_top = [&](Column column) { return !is_missing(max_scores_[column]); };
      if (2 * static_cast<std::size_t>(std::ranges::count_if(columns, is_numeric)) > columns.size()) {
        std::ranges::copy_if(columns, std::inserter(score_columns_, score_columns_.end()), has_top);
      }
    } else if (numbers_ == WideNumbers::scores) {
      std::ranges::copy_if(columns, std::inserter(score_columns_, score_columns_.end()), is_numeric);
    } else if (std::ranges::any_of(columns, is_numeric)) {
      const WideScores found(table_, learners_, columns);
      const auto first_numbered =
          std::ranges::find_if(found.runs_from_zero, [&](Column column) { return is_numbered(column); });
      const auto is_binary = [&](Column column) { return surveys_[column].marks == surveys_[column].filled; };
      if (found.add_up) {
        score_columns_.insert(columns.begin(), columns.end());
      } else if (cells_are_marks_ && first_numbered != found.runs_from_zero.end()) {
        std::ranges::copy_if(columns, std::inserter(score_columns_, score_columns_.end()), [&](Column column) {
          return is_binary(column) || (is_numbered(column) && std::ranges::count(found.runs_from_zero, column) > 0);
        });
        table_.warn(fmt::format("numbers above 1, as in the column {}, were taken as part marks.",
                                in_quotes(header_.title(*first_numbered))));
      }
    }
    cells_are_marks_ = cells_are_marks_ || !score_columns_.empty();
  }

  void warn_of_guess(Column column, bool left_out) const {
    table_.warn(fmt::format("the column {} was {}", in_quotes(header_.title(column)),
                            left_out ? "taken to describe the learners, and not read. Rename it if it is a question."
                                     : "taken as a question. Remove it if it describes the learners."));
  }

  /// For a column such as "weight" that has a key, or is filled like the questions where those are headed by words.
  void warn_of_descriptions(const std::vector<Column>& items) const {
    double highest = 1.0;
    std::size_t numbered = 0;
    for (const Column column : items) {
      highest = std::max(highest, surveys_[column].highest);
      numbered += is_numbered(column) ? 1U : 0U;
    }
    for (Column column = 0; column < header_.size(); ++column) {
      const ColumnSurvey& seen = surveys_[column];
      const bool is_in_range = seen.scores.is_numeric() ? seen.highest <= highest
                                                        : !cells_are_marks_ && seen.has_words == answers_are_words_;
      const bool is_alike = is_in_range || (cells_are_marks_ && seen.marks == seen.filled);
      if (header_.is_free(column) && seen.filled > 0 && is_among(header_.keyword(column), kDescriptionHeadings) &&
          (key_line_ != 0 ? has_key(column) : is_alike && 2 * numbered < items.size())) {
        warn_of_guess(column, true);
      }
    }
  }

  /// Beside numbered questions, a column of 0s and 1s under another name may describe the learners. One under a usual
  /// name for that is left out, and any other is kept; both with a warning.
  void set_background_aside(std::vector<Column>& columns) const {
    std::map<std::string_view, std::size_t> families;
    for (const Column column : columns) {
      ++families[family_of(header_.keyword(column))];
    }
    const auto stands_alone = [&](Column column) { return families.at(family_of(header_.keyword(column))) == 1; };
    const auto is_background = [&](Column column) {
      return is_among(header_.keyword(column), kBackgroundHeadings) || scan::starts(header_.title(column), {"cov_"});
    };
    const auto numbered = static_cast<std::size_t>(std::ranges::count_if(columns, std::not_fn(stands_alone)));
    const bool mostly_numbered = 2 * numbered >= columns.size();
    for (const Column column : columns) {
      const bool left_out = numbered > 0 && is_background(column);
      if (left_out || (holds_marks(column) && (is_background(column) || (mostly_numbered && stands_alone(column))))) {
        warn_of_guess(column, left_out);
      }
    }
    std::erase_if(columns, [&](Column column) { return numbered > 0 && is_background(column); });
  }

  [[nodiscard]] bool has_key(Column column) const {
    const std::string& key = keys_[column];
    return !is_missing(key) ||
           (answers_are_words_ && key.size() > 1 && std::ranges::any_of(key, scan::is_lower) && key != "n/a");
  }

  [[nodiscard]] bool has_marks(Column column) const {
    return score_columns_.contains(column) || (has_penalties_ && surveys_[column].scores.fits()) ||
           2 * surveys_[column].marks >= surveys_[column].filled;
  }

  void choose_items(bool is_surely_wide) {
    std::vector<Column> columns;
    for (Column column = 0; column < header_.size(); ++column) {
      if (may_be_item(column) && surveys_[column].filled > 0) {
        columns.push_back(column);
      }
    }
    choose_reading(columns);
    if (cells_are_marks_) {
      set_background_aside(columns);
    }
    warn_of_descriptions(columns);
    for (Column column = 0; column < header_.size() && answers_are_words_; ++column) {
      if (may_be_item(column) && surveys_[column].filled == 0 && surveys_[column].has_blank_words &&
          table_.reading().keeps_blank_words) {
        columns.insert(std::ranges::upper_bound(columns, column), column);
      }
    }
    std::vector<std::string> keys;
    std::set<std::string_view> titles;
    for (const Column column : columns) {
      if (!titles.insert(header_.title(column)).second) {
        table_.refuse_header(fmt::format("two columns are headed {}", in_quotes(header_.title(column))));
      }
      if (cells_are_marks_ ? !has_marks(column) : key_line_ != 0 && !has_key(column)) {
        table_.skip(fmt::format("the column {} has no {}.", in_quotes(header_.title(column)),
                                cells_are_marks_ ? "marks of 0 and 1" : "key"));
      } else {
        add_item(column);
        if (key_line_ != 0) {
          keys.push_back(keys_[column]);
        }
      }
    }
    codes_ = AnswerCodes(keys);
    if (columns.empty() && !learners_.empty() &&
        std::ranges::any_of(std::views::iota(Column{0}, header_.size()),
                            [&](Column column) { return may_be_item(column); })) {
      throw Error::invalid(table_.header_place(), "no question in this table has a result.");
    }
    // Any list has one column of words beside another.
    if (items_.size() < (is_surely_wide || cells_are_marks_ ? 1U : 2U)) {
      table_.refuse_header(
          "this is not a table of results, which has the columns learner, item and correct (or answer), or a row per "
          "learner and a column per question");
    }
  }

  /// A heading is an id, or the question's text if it is long or ends like a question.
  void add_item(Column column) {
    constexpr std::size_t kLongestHeadingId = 40;
    const std::string& title = header_.title(column);
    const bool is_text = title.size() > limits::kIdBytes || title.ends_with('?') ||
                         (title.size() > kLongestHeadingId && title.find(' ') != std::string::npos);
    items_.push_back({column, is_text ? builder_.question({.text = {title}}) : builder_.item(title)});
    const bool has_scores = score_columns_.contains(column);
    header_.claim(column, has_scores ? "scores" : cells_are_marks_ ? "marks" : "answers");
    if (has_scores && max_score_line_ != 0) {
      const int top = parse_score(max_scores_[column]).value_or(0);
      if (top == 0) {
        throw Error::invalid({table_.file(), max_score_line_},
                             fmt::format("the top score of {} is {}, but must be a whole number from 1 to {}.",
                                         in_quotes(title), in_quotes(max_scores_[column]), kHighestScore));
      }
      items_.back().max_score = top;
      builder_.scores.state_max_score(items_.back().item, top);
    }
  }

  [[nodiscard]] ItemResult read_cell(const Row& row, const ItemColumn& item) const {
    const std::string_view cell = row[item.column];
    if (score_columns_.contains(item.column) && (parse_number(cell) || !parse_yes_no(cell))) {
      const int top = item.max_score.value_or(kHighestScore);
      const int score = parse_score(cell).value_or(top + 1);
      if (score > top) {
        table_.reject(row, item.column, fmt::format("a whole number from 0 to {}, or empty", top));
      }
      return {.item = item.item, .mark = mark_for(score > 0), .score = static_cast<std::uint8_t>(score)};
    }
    if (cells_are_marks_) {
      const bool has_scores = has_penalties_ && surveys_[item.column].scores.fits();
      const std::optional<double> score = has_scores ? parse_number(cell) : std::nullopt;
      const std::optional<bool> right = score ? *score > 0.0 : parse_yes_no(cell);
      if (!right) {
        table_.reject(
            row, item.column,
            parse_score(cell) ? R"(1, 0 or empty. For part marks, add a row named "max_score")" : "1, 0 or empty");
      }
      return {item.item, mark_for(*right), {}};
    }
    if (key_line_ == 0 || (is_missing(cell) && cell != keys_[item.column])) {
      return {item.item, Mark::none, cell};
    }
    const std::string& key = keys_[item.column];
    const bool capitals = std::ranges::none_of(key, scan::is_lower);
    const std::optional<Choice> letters = capitals ? letters_in(key) : std::nullopt;  // So that "C, A" is "AC".
    return {item.item, mark_for(letters ? letters_in(cell) == letters : fold(cell) == fold(key)), cell};
  }

  void read_row(const Row& row) {
    if (row.line == key_line_ || row.line == max_score_line_) {
      return;
    }
    if (learners_.is_footer(row)) {
      table_.skip(row, "this is a summary row.");
      return;
    }
    const auto repeats_heading = [&](const ItemColumn& item) { return row[item.column] == header_.title(item.column); };
    if (is_key_row(row) || (row[0] == header_.title(0) && std::ranges::all_of(items_, repeats_heading))) {
      throw BadRow("this is a second key row or header. Give each version of a test a file of its own.");
    }
    results_.clear();
    for (const ItemColumn& item : items_) {
      const std::string_view cell = row[item.column];
      const bool may_be_option = answers_are_words_ && !cell.empty() &&
                                 (table_.reading().keeps_blank_words || (key_line_ != 0 && cell == keys_[item.column]));
      if (is_missing(cell) ? may_be_option : !codes_.means_no_answer(cell, row.line)) {
        results_.push_back(read_cell(row, item));
      }
    }
    const std::string name = learners_.empty() ? builder_.unnamed_learner() : learners_.name(row);
    builder_.add_sitting(row, name, row[group_], times_.read(row), results_);
  }

  Table& table_;
  WideNumbers numbers_ = table_.reading().wide_numbers;
  Header& header_ = table_.header();
  LogBuilder builder_{table_};
  LearnerColumns learners_{header_};
  Column group_ = header_.take("group", spellings::kGroup);
  Column time_ = header_.take("time", spellings::kTime);
  TimeColumn times_{table_, time_};
  std::vector<ColumnSurvey> surveys_;
  bool first_cells_are_short_ = true;  // Single letters, as answers are and names are not.
  std::size_t key_line_ = 0;
  std::vector<std::string> keys_;  // By column.
  std::size_t max_score_line_ = 0;
  std::vector<std::string> max_scores_;  // By column.
  std::set<Column> score_columns_;
  AnswerCodes codes_;
  bool cells_are_marks_ = false;
  bool has_penalties_ = false;
  bool answers_are_words_ = false;
  std::vector<ItemColumn> items_;
  std::vector<ItemResult> results_;
};

}  // namespace

ResponseLog read_wide_table(Table& table) { return WideTableReader(table).read(); }

}  // namespace ogive::data
