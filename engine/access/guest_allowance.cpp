#include "ogive/engine/access/guest_allowance.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/engine/access/guests.hpp"
#include "ogive/engine/learners/guest_questions.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

int questions_chosen_at_once(const data::Session& session) {
  return session.rules.mode == data::SessionMode::mock ? session.rules.max_length : 1;
}

}  // namespace

void check_guest_session(const Exam& exam, const data::Session& session) {
  const auto refusal = [](const std::string& reason) {
    return GuestRefusal(GuestRefusal::Until::never, reason + "; sign up to go on");
  };
  const data::GuestSettings settings = data::load_guest_settings(exam.database(), exam.row());
  const data::GuestUse use = data::load_guest_use(exam.database(), session.learner.row);
  const int wanted = questions_chosen_at_once(session);
  if (!session.rules.form.empty()) {
    throw refusal("a guest cannot sit a named form");
  }
  if (std::max(use.sessions + 1, use.questions + wanted) > settings.questions_per_guest) {
    throw refusal(fmt::format("a guest may be asked {} in all",
                              data::count_of(static_cast<std::size_t>(settings.questions_per_guest), "question")));
  }
  if (wanted > daily_guest_questions(settings, *exam.bank())) {
    throw refusal("this mock has more questions than guests may see in a day");
  }
}

std::vector<data::ItemIndex> questions_closed_to_guest(const Exam& exam, const data::Bank& bank,
                                                       const data::Session& session) {
  const std::set<data::RowId> open = questions_open_to_guests(exam);
  const int room = guest_room_beside(open, exam, bank);
  // Questions that are asked for by name are refused once chosen, which lets the refusal give the reason.
  if (room >= questions_chosen_at_once(session) || !session.rules.items.empty()) {
    return {};
  }
  std::vector<data::ItemIndex> closed = questions_outside(open, bank);
  // A mock may take what room is left, from anywhere in the bank.
  irt::Random lots(session.rules.seed);
  for (int spared = 0; spared < room && !closed.empty(); ++spared) {
    std::swap(closed[lots.below(closed.size())], closed.back());
    closed.pop_back();
  }
  return closed;
}

bool allow_guest_questions(const Exam& exam, const data::Bank& bank, const data::Session& session,
                           std::span<const data::ItemIndex> chosen) {
  data::Database& database = exam.database();
  const data::GuestSettings settings = data::load_guest_settings(database, exam.row());
  const std::set<data::RowId> open = questions_open_to_guests(exam);
  const auto fresh =
      std::ranges::count_if(chosen, [&](data::ItemIndex item) { return !open.contains(bank.row_of(item)); });
  const auto room = daily_guest_questions(settings, bank) - std::ssize(open);
  const bool day_is_used = chosen.empty() ? room <= 0 : fresh > 0 && fresh > room;
  if (day_is_used && session.items.empty()) {
    throw GuestRefusal(GuestRefusal::Until::later,
                       "guests have seen as many different questions as they may today; sign up, or try tomorrow");
  }
  const int asked = data::load_guest_use(database, session.learner.row).questions;
  if (day_is_used || asked + std::ssize(chosen) > settings.questions_per_guest) {
    return false;
  }
  for (const data::ItemIndex item : chosen) {
    data::note_guest_question(database, exam.row(), bank.row_of(item), exam.now(), exam.now() - data::kSecondsPerDay);
  }
  data::note_guest_activity(database, session.learner.row, exam.now());
  return true;
}

}  // namespace ogive::engine
