#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

/// How a class stands in one domain.
struct CohortDomain {
  ExamDomain domain;
  std::size_t answers = 0;  // First sights.
  std::size_t right = 0;
  std::vector<double> scores;  // The expected score of each learner who was tested in it, in rising order.

  // Both are empty for a domain that is untested.
  [[nodiscard]] std::optional<double> share_right() const;
  [[nodiscard]] std::optional<double> expected_score() const;
};

struct Cohort {
  std::size_t learners = 0;
  std::vector<CohortDomain> domains;  // The weakest first, and the untested last.
};

/// Each learner's domains are shrunk toward their overall level, which is right for one of them, but an average of such
/// estimates hides what a whole class lacks. So each domain's levels are moved together until they explain the class's
/// latest answers there.
[[nodiscard]] Cohort pool_cohort(const ExamModel& model, std::span<const CountedAnswers> learners, std::int64_t now);

}  // namespace ogive::analytics
