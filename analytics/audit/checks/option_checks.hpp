#pragma once

#include <vector>

#include "ogive/analytics/audit/finding.hpp"
#include "ogive/analytics/audit/statistics/choices.hpp"

namespace ogive::analytics::audit {

/// Dead options and second defensible answers, from the log's choices or else from the votes, whichever are more.
/// It leaves Finding::item to the caller.
[[nodiscard]] std::vector<Finding> check_options(const BankItem& item, const ChoiceProfile& choices);

}  // namespace ogive::analytics::audit
