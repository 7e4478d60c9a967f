#pragma once

#include <deque>
#include <span>

#include "ogive/irt/fit/maximisation.hpp"
#include "ogive/irt/fit/problem.hpp"

namespace ogive::irt::em {

/// How far a cycle moved each value, divided by max(1, 10 * its standard error).
[[nodiscard]] Eigen::VectorXd scaled_change(const Estimates& before, const Estimates& after, const Cycle& cycle);

/// Anderson acceleration (Walker & Ni 2011, SIAM J. Numer. Anal. 49): the mix of the last few cycles' outcomes whose
/// changes cancel best is much nearer the fixed point than the latest one.
class Accelerator {
 public:
  /// Replaces `outcome`, which a cycle reached by `change`, with where the next cycle should start.
  void extrapolate(Estimates& outcome, const Eigen::VectorXd& change);

 private:
  struct Past {
    Eigen::VectorXd outcome;
    Eigen::VectorXd change;
  };

  void remember(Past latest);

  std::deque<Past> history_;
  Eigen::MatrixXd products_;  // Of each remembered change with each, in the lower triangle.
};

/// A scoring step trusts the expected information. Where the answers are far from anything that the model expects, as
/// when a 3PL meets far fewer right ones than guessing would give, it overshoots, and the cycles swing to and fro.
/// Shorter steps lead to the same fixed point.
class Damper {
 public:
  /// Takes note of a cycle's change. True if the steps are shorter from now on.
  bool notices_swinging(const Eigen::VectorXd& change);
  /// Draws `outcome` back toward where its cycle started.
  void shorten(const Estimates& start, Estimates& outcome) const;

 private:
  Eigen::VectorXd previous_change_;
  int swings_ = 0;
  double share_ = 1.0;
};

}  // namespace ogive::irt::em
