#pragma once

#include <vector>

#include "ogive/analytics/answers/choices.hpp"
#include "ogive/analytics/audit/checks/finding.hpp"

namespace ogive::analytics::audit {

/// Dead options and second defensible answers, from the log's choices or else from the votes, whichever are more.
/// It leaves Finding::index to the caller.
[[nodiscard]] std::vector<Finding> check_options(const data::Item& item, const data::Tally& tally,
                                                 const ChoiceProfile& choices);

/// Such as "32 of 39 votes · 5 of 8 answers": how many include this option. Empty where there are neither.
[[nodiscard]] std::string describe_support(const data::Tally& tally, const ChoiceProfile& choices, std::size_t option);

}  // namespace ogive::analytics::audit
