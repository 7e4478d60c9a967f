#pragma once

#include <set>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/data/store/access/guests.hpp"
#include "ogive/engine/workspace.hpp"

// What guests may be asked. Anyone can be many guests, and behind a proxy all have one address. So the limit that
// protects the bank is one for all of them together: the number of questions that are open to them, each for 24 hours
// from when it is first shown. Once it is reached, guests go on with those questions.

namespace ogive::engine {

[[nodiscard]] int daily_guest_questions(const data::GuestSettings& settings, const data::Bank& bank);

/// The rows of those that count toward that limit now.
[[nodiscard]] std::set<data::RowId> questions_open_to_guests(const Exam& exam);

/// Throws GuestRefusal if a guest may not start this session.
void check_guest_session(const Exam& exam, const data::Session& session);

/// What a guest's session must leave out of its next choice, so as to stay within the day's limit.
[[nodiscard]] std::vector<data::ItemIndex> questions_closed_to_guest(const Exam& exam, const data::Bank& bank,
                                                                     const data::Session& session);

/// A suggestion shows a question's words without counting toward the limit, so it keeps to those that count already.
[[nodiscard]] std::vector<data::ItemIndex> questions_not_to_suggest_to_guests(const Exam& exam, const data::Bank& bank);

/// Counts the questions that a guest's session has chosen. False if it must end without them; throws GuestRefusal if
/// they were to be its first.
[[nodiscard]] bool allow_guest_questions(const Exam& exam, const data::Bank& bank, const data::Session& session,
                                         std::span<const data::ItemIndex> chosen);

}  // namespace ogive::engine
