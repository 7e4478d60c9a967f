#include "ogive/engine/access/guests.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/delete_learner.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/learners/guest_questions.hpp"
#include "ogive/engine/learners/guest_refusal.hpp"

namespace ogive::engine {
namespace {

constexpr std::string_view kGuestIdPrefix = "guest-";

}  // namespace

GuestStatus guest_status(const Exam& exam) {
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  const data::GuestSettings settings = data::load_guest_settings(database, exam.row());
  return {.settings = settings,
          .daily_questions = daily_guest_questions(exam, settings),
          .guests = data::count_guests(database, exam.row()),
          .questions_shown = count_questions_open_to_guests(exam)};
}

GuestStatus change_guest_settings(const Exam& exam, const GuestChange& change) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::GuestSettings settings = data::load_guest_settings(exam.database(), exam.row());
  settings.enabled = change.enabled.value_or(settings.enabled);
  settings.days = change.days.value_or(settings.days);
  settings.most_guests = change.most_guests.value_or(settings.most_guests);
  settings.guests_per_hour = change.guests_per_hour.value_or(settings.guests_per_hour);
  settings.questions_per_guest = change.questions_per_guest.value_or(settings.questions_per_guest);
  if (change.questions_per_day) {
    settings.questions_per_day = *change.questions_per_day > 0 ? change.questions_per_day : std::nullopt;
  }
  data::save_guest_settings(exam.database(), exam.row(), settings);
  transaction.commit();
  return guest_status(exam);
}

IssuedToken admit_guest(Workspace& workspace, const std::optional<std::string>& exam) {
  constexpr data::Time kHour = 3'600;
  data::Database& database = workspace.database();
  data::Transaction transaction(database, data::Transaction::write);
  const data::RowId row = exam ? data::find_exam(database, *exam).value_or(0) : workspace.exam().row();
  const data::GuestSettings settings = data::load_guest_settings(database, row);
  const data::Time now = workspace.clock();
  if (!settings.enabled) {
    throw GuestRefusal(GuestRefusal::Cause::guests_off, "this exam takes no guests");
  }
  if (data::count_guests(database, row, now - kHour) >= settings.guests_per_hour ||
      data::count_guests(database, row) >= settings.most_guests) {
    throw GuestRefusal(GuestRefusal::Cause::too_many_guests,
                       "there are too many guests just now; sign up, or try again later");
  }
  std::string secret = fmt::format("{}{}", kGuestTokenPrefix, data::random_hex(20));
  const std::string hash = data::hash_of({secret});
  // A site takes a visitor's word for which guest they are, so nobody must be able to guess the id.
  const std::string id = fmt::format("{}{}", kGuestIdPrefix, data::random_hex(16));
  data::insert_guest(database, row, id, hash, now, now + data::kSecondsPerDay);
  IssuedToken issued{.token = data::find_guest_token(database, hash).value(), .secret = std::move(secret)};
  transaction.commit();
  return issued;
}

bool is_suspended_guest(Workspace& workspace, std::string_view secret) {
  return data::is_suspended_guest_token(workspace.database(), data::hash_of({secret}), workspace.clock());
}

Merged merge_guest(const Exam& exam, std::string_view guest, std::string_view account, const LearnerDetails& details) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const std::optional<data::Learner> found = data::find_learner(database, exam.row(), guest);
  // The id comes from a visitor, who must not get an account's history by naming it.
  if (!found || !guest.starts_with(kGuestIdPrefix) ||
      (!found->guest && data::key_of_name(found->name) == data::key_of_name(guest))) {
    throw data::Error::not_found(fmt::format("there is no guest {}; they may have expired", data::in_quotes(guest)));
  }
  const data::Learner kept = data::ensure_learner(database, exam.row(), checked_learner(exam, std::string(account)));
  if (found->guest) {
    change_learner(exam, kept.name, details);
  } else if (found->row != kept.row) {
    throw data::Error::conflict("this guest has been merged into another account");
  }
  Merged merged = merge_learner(exam, guest, kept.name);
  transaction.commit();
  return merged;
}

bool remove_expired_guest(Workspace& workspace) {
  data::Database& database = workspace.database();
  if (!data::find_expired_guest(database, workspace.clock())) {
    return false;  // Without waiting for the write lock.
  }
  data::Transaction transaction(database, data::Transaction::write);
  const std::optional<data::RowId> guest = data::find_expired_guest(database, workspace.clock());
  if (guest) {
    data::delete_learner(database, *guest);
  }
  transaction.commit();
  return guest.has_value();
}

}  // namespace ogive::engine
