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

Allowance::Allowance(const Exam& exam, const data::Learner& learner)
    : exam_(exam),
      limits_(learner.guest ? std::optional(data::load_guest_settings(exam.database(), exam.row())) : std::nullopt) {}

void Allowance::check_start(const data::Session& session) const {
  if (!limits_) {
    return;
  }
  const auto refusal = [](const std::string& reason) {
    return GuestRefusal(GuestRefusal::Until::never, reason + "; sign up to go on");
  };
  const data::GuestSettings& settings = *limits_;
  const data::GuestUse use = data::load_guest_use(exam_.database(), session.learner.row);
  const int wanted = questions_chosen_at_once(session);
  if (!session.rules.form.empty()) {
    throw refusal("a guest cannot sit a named form");
  }
  if (std::max(use.sessions + 1, use.questions + wanted) > settings.questions_per_guest) {
    throw refusal(fmt::format("a guest may be asked {} in all",
                              data::count_of(static_cast<std::size_t>(settings.questions_per_guest), "question")));
  }
  if (wanted > daily_guest_questions(exam_, settings)) {
    throw refusal("this mock has more questions than guests may see in a day");
  }
}

std::vector<data::ItemIndex> Allowance::closed_questions(const data::Bank& bank, const data::Session& session) const {
  // Questions that are asked for by name are refused once chosen, which lets the refusal give the reason.
  if (!limits_ || !session.rules.items.empty()) {
    return {};
  }
  const int left = room(*limits_);
  if (left >= questions_chosen_at_once(session)) {
    return {};
  }
  std::vector<data::ItemIndex> closed = questions_not_open_to_guests(exam_, bank);
  // A mock may take what room is left, from anywhere in the bank.
  irt::Random lots(session.rules.seed);
  for (int spared = 0; spared < left && !closed.empty(); ++spared) {
    std::swap(closed[lots.below(closed.size())], closed.back());
    closed.pop_back();
  }
  return closed;
}

bool Allowance::spend(const data::Bank& bank, const data::Session& session, std::span<const data::ItemIndex> chosen) {
  if (!limits_) {
    return true;
  }
  const int left = room(*limits_);
  const auto fresh =
      std::ranges::count_if(chosen, [&](data::ItemIndex item) { return !is_open_to_guests(exam_, bank.row_of(item)); });
  const bool day_is_used = chosen.empty() ? left == 0 : fresh > left;
  if (day_is_used && session.items.empty()) {
    throw GuestRefusal(GuestRefusal::Until::later,
                       "guests have seen as many different questions as they may today; sign up, or try tomorrow");
  }
  const int asked = data::load_guest_use(exam_.database(), session.learner.row).questions;
  if (day_is_used || asked + std::ssize(chosen) > limits_->questions_per_guest) {
    return false;
  }
  for (const data::ItemIndex item : chosen) {
    open_to_guests(exam_, bank.row_of(item));
  }
  room_.reset();
  data::note_guest_activity(exam_.database(), session.learner.row, exam_.now());
  return true;
}

int Allowance::room(const data::GuestSettings& limits) const {
  return room_ ? *room_ : room_.emplace(guest_room(exam_, limits));
}

}  // namespace ogive::engine
