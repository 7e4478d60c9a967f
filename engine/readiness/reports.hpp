#pragma once

#include <string>
#include <string_view>

#include "ogive/engine/workspace.hpp"

// Each report is one self-contained HTML page. Making one stores nothing.

namespace ogive::engine {

/// Safe to hand to the learner: it holds no key to a question that they have not answered, or have in an open session.
[[nodiscard]] std::string learner_report(const Exam& exam, std::string_view learner);

/// For a trainer. With a `group`, only its learners.
[[nodiscard]] std::string cohort_report(const Exam& exam, std::string_view group = {});

}  // namespace ogive::engine
