#pragma once

#include <optional>
#include <vector>

#include "ogive/analytics/answers/choices.hpp"
#include "ogive/analytics/audit/checks/finding.hpp"

namespace ogive::analytics::audit {

/// Dead options and second defensible answers, from the log's choices or else from the votes, whichever are more.
/// It leaves Finding::index to the caller.
[[nodiscard]] std::vector<Finding> check_options(const data::Item& item, const data::Tally& tally,
                                                 const ChoiceProfile& choices);

/// A wrong answer whose modelled curve is still rising among strong learners, where it rivals the key's. Empty without
/// a nested model, or unless the log bears the rise out.
[[nodiscard]] std::optional<Finding> find_rising_answer(const data::Item& item, const ChoiceProfile& choices,
                                                        const irt::ItemPosterior& curve, const irt::Normal& population);

/// Such as "32 of 39 votes · 5 of 8 answers": how many include this option. Empty where there are neither.
[[nodiscard]] std::string describe_support(const data::Tally& tally, const ChoiceProfile& choices, std::size_t option);

}  // namespace ogive::analytics::audit
