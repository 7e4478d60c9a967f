#pragma once

#include "ogive/analytics/reports/learner_report.hpp"
#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/readiness/readiness.hpp"

namespace ogive::engine {

using analytics::Guidance;

/// Adds the plan and the trend to a readiness that was just estimated. It holds no key, and stores nothing.
[[nodiscard]] Guidance guide_learner(const Exam& exam, Readiness readiness);

/// record_readiness and guide_learner, of one moment.
Guidance record_and_guide(const Exam& exam, std::string_view learner);

[[nodiscard]] analytics::QuestionStem stem_of(const data::Item& item);

}  // namespace ogive::engine
