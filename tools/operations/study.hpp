#pragma once

#include <string>

#include "ogive/tools/json/study.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct ShowStudy {
  static constexpr auto kSummary = "Show today's work, what is left, and the chance of passing on the exam's date";
  static constexpr auto to_json = study_json;
  std::string learner;
  std::string time_zone;

  Fields fields() {
    return {learner_field(learner),
            {"time_zone", into(time_zone), "ZONE", "Count days in this zone, and not in the stored one"}};
  }
  [[nodiscard]] engine::Study run(const Context& context) const;
};

struct PlanStudy {
  static constexpr auto kSummary = "Set the exam's date and the minutes a day, or say how the exam went";
  static constexpr auto to_json = study_plan_json;
  std::string learner;
  engine::PlanChange change;

  [[nodiscard]] Fields fields();
  data::StudyPlan run(const Context& context) const;
};

}  // namespace ogive::tools
