#pragma once

#include <deque>
#include <span>
#include <vector>

#include "ogive/irt/fit/em/problem.hpp"

namespace ogive::irt::em {

/// How far a cycle moved each value, divided by max(1, 10 * its standard error).
[[nodiscard]] std::vector<double> scaled_change(const Estimates& before, const Estimates& after,
                                                std::span<const Vector3> errors);

/// Anderson acceleration (Walker & Ni 2011, SIAM J. Numer. Anal. 49): the mix of the last few cycles' outcomes whose
/// changes cancel best is much nearer the fixed point than the latest one.
class Accelerator {
 public:
  /// Replaces `outcome`, which a cycle reached by `change`, with where the next cycle should start.
  void extrapolate(Estimates& outcome, const std::vector<double>& change);

 private:
  struct Past {
    std::vector<double> outcome;
    std::vector<double> change;
    std::deque<double> products;  // Of `change` with each earlier one that is remembered, and last with itself.
  };

  void remember(std::vector<double> outcome, const std::vector<double>& change);
  [[nodiscard]] std::vector<double> mixture() const;

  std::deque<Past> history_;
};

/// A scoring step trusts the expected information. Where the answers are far from anything that the model expects, as
/// when a 3PL meets far fewer right ones than guessing would give, it overshoots, and the cycles swing to and fro.
/// Shorter steps lead to the same fixed point.
class Damper {
 public:
  /// Takes note of a cycle's change. True if the steps are shorter from now on.
  bool notices_swinging(const std::vector<double>& change);
  /// Draws `outcome` back toward where its cycle started.
  void shorten(const Estimates& start, Estimates& outcome) const;

 private:
  std::vector<double> previous_change_;
  int swings_ = 0;
  double share_ = 1.0;
};

}  // namespace ogive::irt::em
