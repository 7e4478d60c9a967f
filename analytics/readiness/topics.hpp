#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/level_filter.hpp"

namespace ogive::analytics {

struct TopicEstimate {
  std::size_t answers = 0;
  irt::Normal offset;  // From the level in the domain.
};

/// By topic: one Newton step from the prior N(0, topic_sd^2).
[[nodiscard]] std::vector<TopicEstimate> estimate_topics(const ExamModel& model, const CountedAnswers& counted);

/// By moments: two residuals of one learner in one domain agree more when their first topic is the same, and by
/// topic_sd^2 times the product of their information. Shrunk toward variation.topic_sd; empty without such pairs.
[[nodiscard]] std::optional<double> learn_topic_sd(const ExamModel& model, std::span<const CountedAnswers> learners,
                                                   const LevelVariation& variation);

}  // namespace ogive::analytics
