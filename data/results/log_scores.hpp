#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/results/score_scale.hpp"

namespace ogive::data {

/// "2" or "2.0": a whole number from 0 to kHighestScore.
[[nodiscard]] std::optional<int> parse_score(std::string_view cell);

/// A row's score and what else it says of its mark. Throws BadRow if they contradict each other.
void check_score(std::optional<int> score, std::optional<int> max_score, Mark mark);

/// Gathers what a file says of its items' scores, since a row's mark or score may depend on later rows.
class LogScores {
 public:
  /// Throws BadRow if an earlier row has stated another.
  void state_max_score(std::uint32_t item, int max_score);

  /// For a score that its row marks as not right, so that the item's top score must be higher.
  void note_short_of_top(std::uint32_t item, int score);

  /// For the next row of a quiz system's report. `is_stated` is false where the most that anyone earned stands for the
  /// full points.
  void note_credit(const LogRows& rows, std::uint32_t item, Credit credit, bool is_stated);

  /// Gives the log its `scoring`, and its rows the marks that follow from their scores or the scores that follow from
  /// their credits.
  void settle(ResponseLog& log, Problems& problems) const;

 private:
  [[nodiscard]] ItemScoring& scoring_of(std::uint32_t item);
  static void settle_scores(ResponseLog& log, Problems& problems);
  void settle_credits(ResponseLog& log, Problems& problems) const;

  std::vector<ItemScoring> items_;
  std::vector<std::pair<std::size_t, Credit>> part_credits_;  // By row.
};

}  // namespace ogive::data
