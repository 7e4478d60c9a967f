#pragma once

#include "ogive/engine/calibration/evidence.hpp"
#include "ogive/irt/fit/fit.hpp"

namespace ogive::engine {

// Votes say nothing about slopes. Real banks' typical slopes run from about 0.5 (a licensure exam) to 1.7.
[[nodiscard]] double typical_slope(irt::Model model);
inline constexpr double kTypicalSlopeLogSd = 0.5;

/// A posterior for every item from votes, with the voters as the population. The answers of a few learners count as
/// further votes. Fills the items, the model and the doubt about the typical slope.
[[nodiscard]] data::Calibration calibrate_from_votes(const Evidence& evidence, irt::Model model);

}  // namespace ogive::engine
