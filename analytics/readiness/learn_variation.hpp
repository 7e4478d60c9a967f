#pragma once

#include <optional>
#include <span>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

/// The parts of a LevelVariation that the logs bear on.
struct LearnedVariation {
  std::optional<double> domain_sd;
  std::optional<double> topic_sd;
  std::optional<double> sitting_gain;
  std::optional<double> sitting_sd;
  std::optional<double> monthly_sd;
};

/// Maximises the marginal likelihood of these learners' answers, under weak priors centred on the defaults.
[[nodiscard]] LearnedVariation learn_variation(const ExamModel& model, std::span<const CountedAnswers> learners);

}  // namespace ogive::analytics
