#pragma once

#include <optional>

#include "ogive/analytics/readiness/readiness.hpp"

namespace ogive::analytics {

/// A score on the vendor's scale, by straight lines from no points at `min` through the pass mark at `pass` to full
/// marks at `max`. It is rounded to suit the scale, and reaches `pass` exactly if the score is a pass.
[[nodiscard]] double scaled_score(const data::VendorScale& scale, const PassRule& rule, double points,
                                  double max_points = 1.0);

/// The forecast's score and its range; empty without a scale.
[[nodiscard]] std::optional<irt::Range> scaled_forecast(const Readiness& readiness);

}  // namespace ogive::analytics
