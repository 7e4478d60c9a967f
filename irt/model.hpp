#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string_view>
#include <vector>

#include "ogive/irt/logistic.hpp"

namespace ogive::irt {

enum class Model {
  rasch,     // a = 1; the population's spread is estimated.
  one_pl,    // One shared a. The same curves as rasch, on the scale where the population is N(0, 1).
  two_pl,    // An a for each item.
  three_pl,  // And a chance of guessing for each item.
};

/// "rasch", "1pl", "2pl" or "3pl". The models of whole answers, such as "gpcm", are values without an enumerator.
[[nodiscard]] std::string_view name_of(Model model);
[[nodiscard]] std::optional<Model> parse_model(std::string_view name);

class ItemModel;

/// An item with known parameters: P(right) = c + (1 - c) / (1 + exp(-a (theta - b))), logistic metric (D = 1).
struct Item {
  double a = 1.0;  // Discrimination. Negative when weak learners do better than strong ones.
  double b = 0.0;  // Difficulty.
  double c = 0.0;  // Chance of guessing right.
};

/// What a calibration knows about an item: its log-odds z = slope * theta + intercept, with the two jointly normal.
/// This form stays well behaved as the slope nears zero, where b = -intercept / slope does not.
struct ItemPosterior {
  double slope = 1.0;
  double intercept = 0.0;
  double guessing = 0.0;
  double slope_variance = 0.0;
  double intercept_variance = 0.0;
  double covariance = 0.0;
  const ItemModel* model = nullptr;  // For ogive's own code: what gives the curves. Null is the logistic model.
  std::vector<double> shape{};       // That model's further parameters, for part marks or for wrong answers.
};

/// An item whose parameters are certain.
[[nodiscard]] inline ItemPosterior known(const Item& item) {
  return {.slope = item.a, .intercept = -item.a * item.b, .guessing = item.c};
}

/// The posterior's centre as a, b and c. A slope nearer to zero than 1e-6 is moved out to it, so that b is finite.
[[nodiscard]] Item point_estimate(const ItemPosterior& item);

/// The standard error of b, by the delta method.
[[nodiscard]] double difficulty_se(const ItemPosterior& item);

/// The variance of the log-odds at `theta`.
[[nodiscard]] inline double log_odds_variance(const ItemPosterior& item, double theta) {
  return std::max(0.0, (item.slope_variance * theta + 2.0 * item.covariance) * theta + item.intercept_variance);
}

/// For z ~ N(m, v), E[logistic(z)] is close to logistic(m / sqrt(1 + pi v / 8)) (MacKay 1992, Neural Computation 4).
inline constexpr double kLogisticFlattening = std::numbers::pi / 8.0;

/// The log-odds of the item's curve averaged over its posterior: doubt about an item flattens its curve.
[[nodiscard]] inline double averaged_log_odds(const ItemPosterior& item, double theta) {
  return (item.slope * theta + item.intercept) / std::sqrt(1.0 + kLogisticFlattening * log_odds_variance(item, theta));
}

/// P(right | theta), averaged over the item's posterior. With part marks, right means full marks.
[[nodiscard]] double probability(const ItemPosterior& item, double theta);
[[nodiscard]] inline double probability(const Item& item, double theta) { return probability(known(item), theta); }

/// log P(this outcome | theta) on the averaged curve; finite for any finite log-odds.
[[nodiscard]] double log_probability(const ItemPosterior& item, double theta, bool correct);

/// The Fisher information P'^2 / (P (1 - P)) of the averaged curve; for a known 2PL item, a^2 P (1 - P).
[[nodiscard]] double information(const ItemPosterior& item, double theta);
[[nodiscard]] inline double information(const Item& item, double theta) { return information(known(item), theta); }

}  // namespace ogive::irt
