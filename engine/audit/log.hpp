#pragma once

#include "ogive/analytics/audit/statistics/log.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// load_first_attempts, with the options chosen and, if asked for, the times and the groups. A log without them costs
/// nothing more.
[[nodiscard]] analytics::audit::Log load_audit_log(const Exam& exam, bool with_times_and_groups);

}  // namespace ogive::engine
