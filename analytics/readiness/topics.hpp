#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

/// How much better an answer was than the level in its domain at the end of its sitting would suggest.
struct Residual {
  std::uint32_t item = 0;
  double score = 0.0;  // The slope of its log-likelihood at that level.
  double information = 0.0;
};

/// One per answer. Follows the answers with `belief`, which must be new.
[[nodiscard]] std::vector<Residual> residuals_of(const ExamModel& model, const CountedAnswers& counted, Belief& belief);

struct TopicEstimate {
  std::size_t answers = 0;
  irt::Normal offset;  // From the level in the domain.
};

/// By topic: one Newton step from the prior N(0, topic_sd^2).
[[nodiscard]] std::vector<TopicEstimate> estimate_topics(const ExamDesign& design, std::span<const Residual> residuals,
                                                         double topic_sd);

/// By moments: two residuals of one learner in one domain agree more when their first topic is the same, and by
/// topic_sd^2 times the product of their information. Shrunk toward variation.topic_sd; empty without such pairs.
[[nodiscard]] std::optional<double> learn_topic_sd(const ExamModel& model, std::span<const CountedAnswers> learners,
                                                   const LevelVariation& variation);

}  // namespace ogive::analytics
