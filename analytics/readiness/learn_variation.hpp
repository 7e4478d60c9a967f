#pragma once

#include <optional>
#include <span>

#include "ogive/analytics/readiness/level_filter.hpp"

namespace ogive::analytics {

/// Maximises the marginal likelihood of these learners' answers, under weak priors centred on the defaults.
/// Notes in `summary` the parts of a LevelVariation that the answers bear on.
void learn_variation(const ExamModel& model, std::span<const CountedAnswers> learners,
                     data::CalibrationSummary& summary);

}  // namespace ogive::analytics
