#pragma once

#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/access/guests.hpp"
#include "ogive/engine/workspace.hpp"

// What guests may be asked. Anyone can be many guests, and behind a proxy all have one address. So the limit that
// protects the bank is one for all of them together: the number of questions that are open to them, each for 24 hours
// from when it is first shown. Once it is reached, guests go on with those questions.

namespace ogive::engine {

[[nodiscard]] int daily_guest_questions(const Exam& exam, const data::GuestSettings& settings);

/// How many count toward that limit now.
[[nodiscard]] int count_questions_open_to_guests(const Exam& exam);
[[nodiscard]] bool is_open_to_guests(const Exam& exam, data::RowId item);
/// Counts a question that a guest is shown now, unless it is open already.
void open_to_guests(const Exam& exam, data::RowId item);

/// How many more may be opened now.
[[nodiscard]] int guest_room(const Exam& exam, const data::GuestSettings& settings);

/// The questions in use that are not open.
[[nodiscard]] std::vector<data::ItemIndex> questions_not_open_to_guests(const Exam& exam, const data::Bank& bank);

/// A suggestion shows a question's words without counting toward the limit, so it keeps to those that count already.
[[nodiscard]] std::vector<data::ItemIndex> questions_not_to_suggest_to_guests(const Exam& exam, const data::Bank& bank);

}  // namespace ogive::engine
