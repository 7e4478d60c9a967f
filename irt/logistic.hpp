#pragma once

#include <algorithm>
#include <cmath>

namespace ogive::irt {

/// 1 / (1 + exp(-z)), without overflow.
[[nodiscard]] inline double logistic(double z) {
  const double small = std::exp(-std::abs(z));
  return (z >= 0.0 ? 1.0 : small) / (1.0 + small);
}

/// log(logistic(z)), exact in both tails.
[[nodiscard]] inline double log_logistic(double z) { return std::min(z, 0.0) - std::log1p(std::exp(-std::abs(z))); }

[[nodiscard]] inline double logit(double p) { return std::log(p) - std::log1p(-p); }

}  // namespace ogive::irt
