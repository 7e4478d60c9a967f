#pragma once

#include <set>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/access/guests.hpp"
#include "ogive/engine/workspace.hpp"

// What guests may be asked. Anyone can be many guests, and behind a proxy all have one address. So the limit that
// protects the bank is one for all of them together: the number of questions that are open to them, each for 24 hours
// from when it is first shown. Once it is reached, guests go on with those questions.

namespace ogive::engine {

[[nodiscard]] int daily_guest_questions(const data::GuestSettings& settings, const data::Bank& bank);

/// The rows of those that count toward that limit now.
[[nodiscard]] std::set<data::RowId> questions_open_to_guests(const Exam& exam);

/// The questions in use that are not among `open`.
[[nodiscard]] std::vector<data::ItemIndex> questions_outside(const std::set<data::RowId>& open, const data::Bank& bank);

/// How many more may be opened now.
[[nodiscard]] int guest_room_beside(const std::set<data::RowId>& open, const Exam& exam, const data::Bank& bank);

/// A suggestion shows a question's words without counting toward the limit, so it keeps to those that count already.
[[nodiscard]] std::vector<data::ItemIndex> questions_not_to_suggest_to_guests(const Exam& exam, const data::Bank& bank);

}  // namespace ogive::engine
