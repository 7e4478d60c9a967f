#include "ogive/analytics/evaluation/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ogive/irt/check.hpp"

namespace ogive::analytics {
namespace {

constexpr double kCalibrationGroups = 10.0;
constexpr double kLeastChance = 1e-15;

/// The predictions that gave one and the same chance.
struct TiedPredictions {
  double chance = 0.0;
  double count = 0.0;
  double right = 0.0;
};

std::vector<TiedPredictions> ties_in_order(std::span<const PredictedAnswer> predictions) {
  std::vector<PredictedAnswer> sorted(predictions.begin(), predictions.end());
  std::ranges::sort(sorted, {}, &PredictedAnswer::chance);
  std::vector<TiedPredictions> ties;
  for (const PredictedAnswer& prediction : sorted) {
    if (ties.empty() || ties.back().chance != prediction.chance) {
      ties.push_back({.chance = prediction.chance});
    }
    ties.back().count += 1.0;
    ties.back().right += prediction.correct ? 1.0 : 0.0;
  }
  return ties;
}

std::optional<double> area_under_roc(std::span<const TiedPredictions> ties) {
  double wrong = 0.0;
  double right = 0.0;
  double ordered_pairs = 0.0;
  for (const TiedPredictions& tie : ties) {
    ordered_pairs += tie.right * (wrong + 0.5 * (tie.count - tie.right));
    wrong += tie.count - tie.right;
    right += tie.right;
  }
  return wrong > 0.0 && right > 0.0 ? std::optional(ordered_pairs / (wrong * right)) : std::nullopt;
}

/// Equal chances stay in one group, so the order of the predictions cannot matter.
double calibration_error(std::span<const TiedPredictions> ties, double total) {
  double error = 0.0;
  double gap = 0.0;
  double seen = 0.0;
  for (const TiedPredictions& tie : ties) {
    const double group = std::floor(kCalibrationGroups * seen / total);
    seen += tie.count;
    gap += tie.count * tie.chance - tie.right;
    if (std::floor(kCalibrationGroups * seen / total) > group) {
      error += std::abs(gap);
      gap = 0.0;
    }
  }
  return error / total;
}

}  // namespace

PredictionScores score_predictions(std::span<const PredictedAnswer> predictions) {
  const auto total = static_cast<double>(predictions.size());
  irt::check_positive("the number of predictions", total);
  double loss = 0.0;
  double hits = 0.0;
  for (const auto [chance, correct] : predictions) {
    irt::check_between("chance", chance, 0.0, 1.0);
    loss -= std::log(std::max(correct ? chance : 1.0 - chance, kLeastChance));
    hits += (chance >= 0.5) == correct ? 1.0 : 0.0;
  }
  const std::vector<TiedPredictions> ties = ties_in_order(predictions);
  return {.log_loss = loss / total,
          .auc = area_under_roc(ties),
          .calibration_error = calibration_error(ties, total),
          .accuracy = hits / total};
}

}  // namespace ogive::analytics
