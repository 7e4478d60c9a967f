#pragma once

#include "ogive/irt/model.hpp"
#include "ogive/irt/outcomes/curve.hpp"

// How evidence moves a normal belief about one level.

namespace ogive::analytics {

/// The belief after the evidence, and the log of the chance that it gave the evidence.
struct Update {
  double mean = 0.0;
  double variance = 0.0;
  double log_evidence = 0.0;
};

/// The moments of N(mean, variance) times the likelihood whose logarithm is given.
[[nodiscard]] Update match_moments(double mean, double variance, irt::Curve log_density);

/// The chance of an outcome, averaged over a normal belief, with its first two derivatives by that belief's mean.
struct Chance {
  double value = 0.0;
  double slope = 0.0;
  double bend = 0.0;

  /// The update is mean += variance * pull(), and variance -= variance^2 * precision().
  [[nodiscard]] double pull() const { return slope / value; }
  [[nodiscard]] double precision(double variance) const;
};

/// Of one outcome of an item on the scale of levels.
[[nodiscard]] Chance chance_of(const irt::ItemPosterior& item, std::size_t outcome, double mean, double variance);
[[nodiscard]] inline Chance chance_of_right(const irt::ItemPosterior& item, double mean, double variance) {
  return chance_of(item, 1, mean, variance);
}

}  // namespace ogive::analytics
