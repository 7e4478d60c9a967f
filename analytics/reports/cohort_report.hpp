#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/analytics/readiness/track_record.hpp"
#include "ogive/analytics/reports/class_view.hpp"

namespace ogive::analytics {

struct CohortReport {
  std::string exam;
  std::string group;  // Empty for all learners.
  std::int64_t created_at = 0;
  std::shared_ptr<const Assumptions> assumptions;
  ClassView view;  // Of a calibrated bank.
  TrackRecord track_record;
};

[[nodiscard]] std::string render_cohort_report(const CohortReport& report);

}  // namespace ogive::analytics
