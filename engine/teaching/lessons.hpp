#pragma once

#include <string_view>
#include <vector>

#include "ogive/analytics/reports/class_view.hpp"
#include "ogive/engine/teaching/members.hpp"

// What to teach. It is for the whole class or one `group`, and works before the first calibration too.

namespace ogive::engine {

/// The weakest first. Without a calibration they have no expected scores, and go by the share of right answers.
[[nodiscard]] std::vector<analytics::ClassDomain> class_domains(const Exam& exam, std::string_view group);

/// Every question in use that somebody has missed.
[[nodiscard]] std::vector<analytics::MissedQuestion> most_missed(const Exam& exam, std::string_view group);

/// Both, and how each learner stands, all as of one moment.
[[nodiscard]] analytics::ClassView view_class(const Exam& exam, const ClassScope& scope);

}  // namespace ogive::engine
