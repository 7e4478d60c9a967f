#pragma once

#include <span>
#include <vector>

#include "ogive/analytics/readiness/exam_model.hpp"

namespace ogive::analytics {

/// BankCurves::passage_luck: the covariances of all pairs of questions that the real exam takes from one passage. They
/// share the learner's shift, and often their difficulty. `chances` and the domains' `accuracy` average over that
/// shift.
[[nodiscard]] std::vector<irt::Curve> tabulate_passage_luck(const ExamModel& model, const irt::OutcomeTable& chances,
                                                            std::span<const irt::Curve> accuracy);

}  // namespace ogive::analytics
