#pragma once

#include <span>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::engine {

/// The first attempt at each item in a history, marked with today's keys. A later attempt says more about memory
/// than about ability.
[[nodiscard]] std::vector<data::Response> first_attempts(const data::Bank& bank,
                                                         std::span<const data::Response> history);

[[nodiscard]] std::vector<irt::Response> marks_of(std::span<const data::Response> responses);

/// Every learner's first attempts, in the order of data::load_learners.
[[nodiscard]] irt::Responses load_first_attempts(const Exam& exam);

}  // namespace ogive::engine
