#pragma once

#include <vector>

#include "ogive/engine/exam/specification/specification.hpp"

namespace ogive::engine {

/// By item, the chance that it is in the real exam, if that is drawn from the active questions as evenly as the
/// blueprint's counts allow. It needs no solver: the counts hold on average, by iterative proportional fitting.
[[nodiscard]] std::vector<double> typical_mix(const Specification& specification);

}  // namespace ogive::engine
