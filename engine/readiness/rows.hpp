#pragma once

#include <span>

#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Stores forecasts that were made together, one for each of `learners`.
void store_readiness(const Exam& exam, std::span<const data::Learner> learners,
                     std::span<const analytics::Readiness> results);

}  // namespace ogive::engine
