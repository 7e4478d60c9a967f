#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/answers/abilities.hpp"

namespace ogive::analytics::audit {

// With part marks, the share of the marks that an answer earns stands for being right.

/// How fast the log-odds of a right answer rise per standard deviation of ability.
struct Slope {
  double value = 0.0;
  double se = 0.0;
};

/// A logistic regression on the rest ability. Unlike a calibration's a, it is free to be zero or negative. Empty
/// without 20 responses, of which three are right and three wrong.
[[nodiscard]] std::optional<Slope> fit_slope(std::span<const Observation> observations);

struct ShapeFit {
  double chi_square = 0.0;  // On two degrees of freedom.
  double p = 1.0;
  double rmsd = 0.0;  // The root mean square gap between the observed and the modelled share right, less its noise.
};

/// Tests each item's curve against one whose log-odds also have terms in theta^2 and theta^3: a Lagrange multiplier
/// test of the marginal likelihood (after Glas 1999, Psychometrika 64), with the intercept and slope projected out.
/// The likelihood ignores how items were chosen, so the test holds on sparse and adaptive logs. Empty for an item
/// without 100 responses, of which ten are right and ten wrong.
[[nodiscard]] std::vector<std::optional<ShapeFit>> fit_shapes(const irt::Responses& marks, const Model& model,
                                                              const AbilityGrid& grid);

/// Squared residuals over their modelled variance: 1 for an item that fits, and more for one that is noisier.
struct MeanSquares {
  double infit = 1.0;   // Weighted by that variance.
  double outfit = 1.0;  // Unweighted, and so moved most by answers far from the learner's level.
};

/// Averages over each learner's posterior. An estimate of ability in its place has been drawn toward the answer, and
/// would give values well under 1 on short tests. Empty for an item without responses.
[[nodiscard]] std::vector<std::optional<MeanSquares>> mean_squares(const irt::Responses& marks,
                                                                   const AbilityGrid& grid);

}  // namespace ogive::analytics::audit
