#pragma once

#include "ogive/engine/exam/solver/program.hpp"

namespace ogive::engine {

struct SolveLimits {
  double gap = 0.0;      // Picks whose value is within this of the greatest will do.
  double seconds = 1.0;  // After which the best so far are returned.
  int nodes = 200;       // Of the search near the relaxed optimum.
  /// Goes on to CBC until the gap is proven. Otherwise CBC is asked only if that search leaves no picks, or poor ones.
  bool proves = false;
};

/// Never worse than `start`, if that meets the rows. Unless time runs out, the result depends on the arguments alone.
[[nodiscard]] Solution solve(const Program& program, const Picks& start, const SolveLimits& limits);

}  // namespace ogive::engine
