#pragma once

#include <string_view>

#include "ogive/analytics/reports/learner_report.hpp"
#include "ogive/engine/history/history.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

using analytics::Guidance;

/// A learner's readiness with the plan and the trend, from the history that the caller's transaction has read. It holds
/// no key, and stores nothing.
[[nodiscard]] Guidance guide_learner(const Exam& exam, const data::Learner& learner, const History& history);

/// The same for a learner by name, as they may be shown it: without an unfinished exam. Throws Error::not_found.
[[nodiscard]] Guidance guide_learner(const Exam& exam, std::string_view learner);

/// The same from all their answers, for the owner.
[[nodiscard]] Guidance guide_from_all_answers(const Exam& exam, std::string_view learner);

/// That, and adds the readiness to the `readiness` view.
Guidance record_and_guide(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
