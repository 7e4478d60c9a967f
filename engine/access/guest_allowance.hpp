#pragma once

#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/workspace.hpp"

// Holds a guest's sessions to their own limit, and to the one in learners/guest_questions.hpp.

namespace ogive::engine {

/// Throws GuestRefusal if a guest may not start this session.
void check_guest_session(const Exam& exam, const data::Session& session);

/// What a guest's session must leave out of its next choice, so as to stay within the day's limit.
[[nodiscard]] std::vector<data::ItemIndex> questions_closed_to_guest(const Exam& exam, const data::Bank& bank,
                                                                     const data::Session& session);

/// Counts the questions that a guest's session has chosen. False if it must end without them; throws GuestRefusal if
/// they were to be its first.
[[nodiscard]] bool allow_guest_questions(const Exam& exam, const data::Bank& bank, const data::Session& session,
                                         std::span<const data::ItemIndex> chosen);

}  // namespace ogive::engine
