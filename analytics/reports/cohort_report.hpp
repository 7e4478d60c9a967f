#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/cohort.hpp"
#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/analytics/readiness/track_record.hpp"

namespace ogive::analytics {

struct CohortReport {
  std::string exam;
  std::string group;  // Empty for all learners.
  std::int64_t created_at = 0;
  std::shared_ptr<const Assumptions> assumptions;
  Cohort pooled;
  std::vector<Readiness> learners;
  TrackRecord track_record;
};

[[nodiscard]] std::string render_cohort_report(const CohortReport& report);

}  // namespace ogive::analytics
