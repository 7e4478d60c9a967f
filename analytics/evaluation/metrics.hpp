#pragma once

#include <optional>
#include <span>

namespace ogive::analytics {

/// A chance of a right answer that was given before the answer was known.
struct PredictedAnswer {
  double chance = 0.5;
  bool correct = false;
};

struct PredictionScores {
  double log_loss = 0.0;  // Mean of -ln P(what happened); a coin scores 0.693.
  /// How often a right answer was given a higher chance than a wrong one, ties counting half. Empty without both.
  std::optional<double> auc;
  /// The mean gap between predicted and actual shares right, over ten groups of about equal size ordered by chance.
  double calibration_error = 0.0;
  double accuracy = 0.0;  // Of calling every chance from one half up a right answer.
};

/// Throws std::invalid_argument if there are no predictions or a chance lies outside 0..1.
[[nodiscard]] PredictionScores score_predictions(std::span<const PredictedAnswer> predictions);

}  // namespace ogive::analytics
