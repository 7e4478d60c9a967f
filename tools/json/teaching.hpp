#pragma once

#include "ogive/analytics/reports/class_view.hpp"
#include "ogive/engine/teaching/assignments.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json cohort_domain_json(const analytics::CohortDomain& pooled);
[[nodiscard]] Json class_domain_json(const analytics::ClassDomain& domain);
[[nodiscard]] Json class_member_json(const analytics::ClassMember& member);
[[nodiscard]] Json missed_question_json(const analytics::MissedQuestion& question);

/// How many of each list an overview of the class gives.
inline constexpr std::size_t kFindingsShown = 10;
[[nodiscard]] Json class_view_json(const analytics::ClassView& view);

[[nodiscard]] Json assignment_json(const data::Assignment& assignment);
[[nodiscard]] Json assignment_progress_json(const engine::AssignmentProgress& progress);
[[nodiscard]] Json assigned_work_json(const engine::AssignedWork& work);

}  // namespace ogive::tools
