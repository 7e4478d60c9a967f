#include "ogive/data/results/mark_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/log_scores.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/spellings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kMarkSpellings =
    "correct iscorrect answeredcorrectly correctness right isright score itemscore result outcome mark resp richtig "
    "korrekt correcto correcta correto acierto acertou corretto";
constexpr std::string_view kScoreSpellings = "score itemscore mark marks points pointsearned punkte puntos pontos";
constexpr std::string_view kMaxScoreSpellings =
    "maxscore maximumscore scoremax maxpoints pointspossible maxmark maxmarks fullmarks outof";

bool holds_only_yes_and_no(const Table& table, Column column) {
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    if (!is_missing((*row)[column]) && !parse_yes_no((*row)[column])) {
      return false;
    }
  }
  return true;
}

/// Calls `fits` on each row that has a score, for as long as it holds. False too if a number is no score.
template <typename Fits>
bool all_scores_fit(const Table& table, Column column, const Fits& fits) {
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    const std::optional<int> score = parse_score((*row)[column]);
    if (!is_footer_label((*row)[0]) && (score ? !fits(*row, *score) : parse_number((*row)[column]).has_value())) {
      return false;
    }
  }
  return true;
}

/// Whether each question's right answers share one score, above those of its wrong answers, some of which earn marks.
bool scores_refine_marks(const Table& table, MarkColumns columns, Column item) {
  struct Scores {
    int highest_wrong = 0;
    std::optional<int> right;
  };
  StringMap<Scores> items;
  bool any_part_mark = false;
  const bool agree = all_scores_fit(table, columns.score, [&](const Row& row, int score) {
    Scores& seen = items[std::string(row[item])];
    const std::optional<bool> right = parse_yes_no(row[columns.correct]);
    if (right.value_or(false)) {
      seen.right = seen.right.value_or(score);
    } else if (right) {
      seen.highest_wrong = std::max(seen.highest_wrong, score);
      any_part_mark = any_part_mark || score > 0;
    } else {
      any_part_mark = true;  // The row has a score in place of a mark.
    }
    return seen.right.value_or(kHighestScore + 1) > seen.highest_wrong &&
           (!right.value_or(false) || seen.right == score);
  });
  if (!agree) {
    table.warn(fmt::format("the column {} was not read, since it does not agree with {} as part marks would.",
                           in_quotes(table.header().title(columns.score)),
                           in_quotes(table.header().title(columns.correct))));
  }
  return agree && any_part_mark;
}

/// Whether one answer to a question always has the same score, and the scores are no learner's total.
bool scores_follow_answers(const Table& table, Column scores, Column learner, Column item) {
  const Column answer = table.header().find(spellings::kAnswer);
  StringMap<int> by_answer;
  StringMap<int> by_learner;
  bool varies = false;
  const bool follow = all_scores_fit(table, scores, [&](const Row& row, int score) {
    varies = varies || by_learner.try_emplace(std::string(row[learner]), score).first->second != score;
    return is_missing(row[answer]) ||
           by_answer.try_emplace(fmt::format("{}\n{}", row[item], row[answer]), score).first->second == score;
  });
  if (!follow || !varies) {
    table.warn(fmt::format(R"(the column {} was not read, since it may be a total. Add "max_score" if it holds what )"
                           "each answer earned.",
                           in_quotes(table.header().title(scores))));
  }
  return follow && varies;
}

}  // namespace

bool has_mark_heading(const Header& header) { return header.has(kMarkSpellings); }

MarkColumns claim_mark_columns(Table& table, Column learner, Column item) {
  Header& header = table.header();
  const auto is_spelt = [&](Column column, std::string_view names) {
    const std::string_view title = column == kNoColumn ? std::string_view() : header.title(column);
    return !title.empty() && spells(title.substr(0, title.find_first_of("([")), names);
  };
  MarkColumns found{header.find(kMarkSpellings), header.find(kScoreSpellings), header.find(kMaxScoreSpellings)};
  const bool is_only_mark = is_spelt(found.correct, kScoreSpellings);
  if (is_only_mark || (is_spelt(found.correct, "result outcome") && header.has("answer") &&
                       !holds_only_yes_and_no(table, found.correct))) {
    found.correct = kNoColumn;
  }
  if (found.score != kNoColumn && found.max_score == kNoColumn) {
    const bool beside_answers = header.has(is_only_mark ? "answer" : spellings::kAnswer);
    const bool is_read = found.correct != kNoColumn ? scores_refine_marks(table, found, item)
                                                    : !beside_answers || is_spelt(found.score, "itemscore") ||
                                                          holds_only_yes_and_no(table, found.score) ||
                                                          scores_follow_answers(table, found.score, learner, item);
    found.score = is_read ? found.score : kNoColumn;
  }
  if (found.correct != kNoColumn) {
    table.require("correct", kMarkSpellings);
  }
  if (found.score != kNoColumn) {
    table.require("score", kScoreSpellings);
  }
  found.max_score = found.score == kNoColumn ? kNoColumn : header.claim(found.max_score, "max_score");
  return found;
}

}  // namespace ogive::data
