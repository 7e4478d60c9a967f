#pragma once

#include <span>
#include <vector>

#include "ogive/analytics/answers/abilities.hpp"

namespace ogive::analytics {

/// Who gave one exact answer to an item.
struct AnswerProfile {
  data::Choice answer;
  std::size_t count = 0;
  std::size_t strong_count = 0;  // Among the strongest third.
  double mean_ability = 0.0;
};

/// The z-score of the gap in mean ability between those who gave two answers: the score test of a slope in the
/// log-odds of one against the other. Zero when it cannot be told.
[[nodiscard]] double ability_gap(const AnswerProfile& one, const AnswerProfile& other, double ability_sd);

/// An item's responses whose choice is known. Ability is always the rest ability, so a wrong key cannot bias it.
struct ChoiceProfile {
  std::size_t count = 0;
  std::size_t strong_count = 0;
  double mean_ability = 0.0;
  double ability_sd = 0.0;
  std::vector<AnswerProfile> answers;  // Those that were given, in the order of data::Choice.

  /// With counts of zero if nobody gave it.
  [[nodiscard]] AnswerProfile of(data::Choice answer) const;
  /// How many answers include this option.
  [[nodiscard]] std::size_t picks(std::size_t option) const;
  [[nodiscard]] double ability_gap(const AnswerProfile& one, const AnswerProfile& other) const {
    return analytics::ability_gap(one, other, ability_sd);
  }
};

[[nodiscard]] ChoiceProfile profile_choices(std::span<const Observation> observations);

/// One band of ability on an item's curves.
struct CurvePoint {
  double ability = 0.0;
  std::size_t responses = 0;
  double share_right = 0.0;
  double share_of_marks = 0.0;
  std::vector<double> score_shares;   // By score from 0; empty without part marks.
  std::vector<double> option_shares;  // By option; empty where no choice is known.
};

/// Up to five bands with equally many responses, at least ten each, weakest first.
[[nodiscard]] std::vector<CurvePoint> option_curves(std::span<const Observation> observations, std::size_t option_count,
                                                    std::size_t top_score);

}  // namespace ogive::analytics
