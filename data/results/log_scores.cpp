#include "ogive/data/results/log_scores.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/given_responses.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {
namespace {

std::size_t first_row_scored(const LogRows& rows, std::size_t item, int score) {
  std::size_t row = 0;
  while (rows.items()[row] != item || rows.scores()[row] != score) {
    ++row;
  }
  return row;
}

/// A 9 or 99 far above an item's other scores is likelier a code for no answer.
bool looks_like_code(std::span<const int> scores) {
  const int highest = scores.empty() ? 0 : scores.back();
  return scores.size() > 2 && highest >= 7 && 2 * scores[scores.size() - 2] < highest - 1;
}

}  // namespace

std::optional<int> parse_score(std::string_view cell) {
  const double number = parse_number(cell).value_or(-1.0);
  const bool fits = number >= 0.0 && number <= kHighestScore && number == std::floor(number);
  return fits ? std::optional(static_cast<int>(number)) : std::nullopt;
}

void check_score(std::optional<int> score, std::optional<int> max_score, Mark mark) {
  if (score && max_score && *score > *max_score) {
    throw BadRow(fmt::format("the score is {}, which is above the max_score of {}.", *score, *max_score));
  }
  if (score && (mark == Mark::right ? *score < max_score.value_or(1) : mark == Mark::wrong && score == max_score)) {
    throw BadRow(fmt::format("the score is {}{}, but the answer is marked {}. Only full marks count as right.", *score,
                             max_score ? fmt::format(" of {}", *max_score) : "",
                             mark == Mark::right ? "right" : "wrong"));
  }
}

ItemScoring& LogScores::scoring_of(std::uint32_t item) {
  items_.resize(std::max<std::size_t>(items_.size(), item + 1));
  return items_[item];
}

void LogScores::state_max_score(std::uint32_t item, int max_score) {
  ItemScoring& scoring = scoring_of(item);
  if (!scoring.stated) {
    scoring = {.max_score = max_score, .stated = true};
  } else if (scoring.max_score != max_score) {
    throw BadRow(fmt::format("the max_score is {}, but an earlier row gives the same question {}.", max_score,
                             scoring.max_score));
  }
}

void LogScores::note_short_of_top(std::uint32_t item, int score) {
  ItemScoring& scoring = scoring_of(item);
  if (!scoring.stated) {
    scoring.max_score = std::clamp(score + 1, scoring.max_score, kHighestScore);
  }
}

void LogScores::note_credit(const LogRows& rows, std::uint32_t item, Credit credit, bool is_stated) {
  ItemScoring& scoring = scoring_of(item);
  scoring.points = std::max(scoring.points.value_or(0.0), credit.full_points);
  scoring.stated = scoring.stated || is_stated;
  if (credit.is_partial()) {
    part_credits_.emplace_back(rows.size(), credit);
  }
}

void LogScores::settle(ResponseLog& log, Problems& problems) const {
  if (part_credits_.empty() && log.rows.scores().empty()) {
    return;
  }
  log.scoring.resize(std::max<std::size_t>({items_.size(), log.items.size(), log.printed.questions.size()}));
  std::ranges::copy(items_, log.scoring.begin());
  if (part_credits_.empty()) {
    settle_scores(log, problems);
  } else {
    settle_credits(log, problems);
  }
}

void LogScores::settle_scores(ResponseLog& log, Problems& problems) {
  const std::span<const std::uint32_t> items = log.rows.items();
  const std::span<const std::uint8_t> scores = log.rows.scores();
  std::vector<std::array<bool, kHighestScore + 2>> seen(log.scoring.size());
  for (std::size_t row = 0; row < scores.size(); ++row) {
    seen[items[row]][std::min<std::size_t>(scores[row], kHighestScore + 1)] = true;
  }
  for (std::size_t item = 0; item < seen.size(); ++item) {
    std::vector<int> distinct;
    for (int score = 0; score <= kHighestScore; ++score) {
      if (seen[item][static_cast<std::size_t>(score)]) {
        distinct.push_back(score);
      }
    }
    ItemScoring& scoring = log.scoring[item];
    const int highest = distinct.empty() ? 0 : distinct.back();
    const auto place = [&] { return place_in(log, log.rows[first_row_scored(log.rows, item, highest)].line); };
    if (scoring.stated && highest > scoring.max_score) {  // In a row that leaves max_score out.
      throw Error::invalid(place(), fmt::format("the score is {}, which is above the max_score of {} for question {}.",
                                                highest, scoring.max_score, in_quotes(log.items[item])));
    }
    if (!scoring.stated && looks_like_code(distinct)) {
      problems.warn(place(), fmt::format("the score {} of question {} lies far above its others. If it is a code for "
                                         "no answer, empty those cells.",
                                         highest, in_quotes(log.items[item])));
    }
    scoring.max_score = std::max(scoring.max_score, highest);
  }
  log.rows.mark_by_scores(log.scoring);
}

void LogScores::settle_credits(ResponseLog& log, Problems& problems) const {
  constexpr int kRoundedScale = 20;
  const std::span<const std::uint32_t> items = log.rows.items();
  std::vector<std::set<Credit>> credits(log.scoring.size());
  std::vector<std::size_t> first_rows(log.scoring.size());
  for (const auto& [row, credit] : part_credits_) {
    first_rows[items[row]] = credits[items[row]].empty() ? row : first_rows[items[row]];
    credits[items[row]].insert(credit);
  }
  for (std::size_t item = 0; item < credits.size(); ++item) {
    const std::optional<int> top = smallest_scale(std::vector(credits[item].begin(), credits[item].end()));
    log.scoring[item].max_score = top.value_or(kRoundedScale);
    if (!top) {
      problems.warn({log.file, log.rows[first_rows[item]].line},
                    fmt::format("the part marks of a question worth {:g} points fit no scale of up to {} steps, so "
                                "they were rounded to twentieths.",
                                log.scoring[item].points.value_or(1.0), kHighestScore));
    }
  }
  std::vector<std::uint8_t> scores(log.rows.size());
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const Mark mark = log.rows.marks()[row];
    const int top = log.scoring[items[row]].max_score;
    scores[row] = mark == Mark::none ? kNoScore : static_cast<std::uint8_t>(mark == Mark::right ? top : 0);
  }
  for (const auto& [row, credit] : part_credits_) {
    scores[row] = static_cast<std::uint8_t>(score_on_scale(credit, log.scoring[items[row]].max_score));
  }
  log.rows.set_scores(std::move(scores));
}

}  // namespace ogive::data
