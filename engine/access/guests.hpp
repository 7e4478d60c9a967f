#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/store/access/guests.hpp"
#include "ogive/engine/access/identity.hpp"
#include "ogive/engine/access/tokens.hpp"

// Visitors who answer without an account. learners/guest_allowance.hpp has what each may be shown.

namespace ogive::engine {

struct GuestStatus {
  data::GuestSettings settings;
  int daily_questions = 0;  // The limit in force.
  int guests = 0;
  int questions_shown = 0;  // Different ones, in the last 24 hours.
};

[[nodiscard]] GuestStatus guest_status(const Exam& exam);

/// What is left out stays as it is.
struct GuestChange {
  std::optional<bool> enabled;
  std::optional<int> days;
  std::optional<int> most_guests;
  std::optional<int> guests_per_hour;
  std::optional<int> questions_per_guest;
  std::optional<int> questions_per_day;  // 0 for the default.
};

GuestStatus change_guest_settings(const Exam& exam, const GuestChange& change);

/// Anyone may ask, so an exam that does not exist is refused just like one that takes no guests.
IssuedToken admit_guest(Workspace& workspace, const std::optional<std::string>& exam);

/// Whether this is the secret of a guest who has not expired, in an exam whose guests are turned off.
[[nodiscard]] bool is_suspended_guest(Workspace& workspace, std::string_view secret);

/// Adds the account if need be. A second call changes nothing.
Merged merge_guest(const Exam& exam, std::string_view guest, std::string_view account, const LearnerDetails& details);

/// Deletes all of one guest whose time has run out, in any exam. False if there is none.
bool remove_expired_guest(Workspace& workspace);

}  // namespace ogive::engine
