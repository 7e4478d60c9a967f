#pragma once

#include <span>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// With fewer, a learner could tell what a classmate answered.
inline constexpr int kFewestOtherLearners = 5;

/// Fills in how others answered these questions of the session, except those that wait in an unfinished exam.
void add_crowds(const Exam& exam, const data::Bank& bank, const data::Session& session,
                std::span<ReviewedQuestion> questions);

}  // namespace ogive::engine
