#pragma once

#include <vector>

#include "ogive/irt/fit/expectation.hpp"
#include "ogive/irt/fit/problem.hpp"

namespace ogive::irt::em {

struct Cycle {
  Estimates estimates;
  std::vector<Vector3> errors;       // Rough standard errors of each item's parameters, to measure their changes by.
  std::vector<double> shape_errors;  // The same for every shape, one after another.
};

enum class Slopes { held, free };

/// The M-step: one scoring step for the items and all that they share, then a move back to the standard scale.
/// `expectation` holds the posteriors under `current`.
[[nodiscard]] Cycle maximise(const Problem& problem, const Estimates& current, const Expectation& expectation,
                             Slopes slopes);

}  // namespace ogive::irt::em
