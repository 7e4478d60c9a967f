#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

using analytics::Readiness;

/// A learner's readiness now, from all their answers, under the active calibration or the one given. Stores nothing.
/// Throws Error::not_found for an unknown learner.
[[nodiscard]] Readiness estimate_readiness(const Exam& exam, std::string_view learner,
                                           std::optional<int> calibration = {});
/// The same, and adds it to the `readiness` view.
Readiness record_readiness(const Exam& exam, std::string_view learner, std::optional<int> calibration = {});

/// Every learner's, in the order they were first seen.
[[nodiscard]] std::vector<Readiness> estimate_all_readiness(const Exam& exam);
std::vector<Readiness> record_all_readiness(const Exam& exam);

}  // namespace ogive::engine
