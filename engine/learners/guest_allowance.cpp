#include "ogive/engine/learners/guest_allowance.hpp"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/engine/exam/specification/feasibility.hpp"
#include "ogive/engine/learners/guest_questions.hpp"
#include "ogive/engine/learners/guest_refusal.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

int questions_chosen_at_once(const data::Session& session) {
  return session.rules.mode == data::SessionMode::mock ? session.rules.max_length : 1;
}

/// By domain: its share of a mock, in questions, less those that the mock may ask and that are not `closed`.
std::map<std::string, double> questions_lacking(const data::Bank& bank, const data::Session& mock,
                                                std::span<const data::ItemIndex> closed) {
  std::map<std::string, double> lacking;
  for (const data::DomainWeight& share : data::domain_shares(bank)) {
    lacking[share.domain] = share.weight * mock.rules.max_length;
  }
  std::vector<bool> is_closed(bank.size());
  for (const data::ItemIndex item : closed) {
    is_closed[item] = true;
  }
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    lacking[bank[item].domain] -= !is_closed[item] && is_usable(bank[item], mock.rules.all_kinds) ? 1.0 : 0.0;
  }
  return lacking;
}

/// A mock may take what `room` is left from anywhere in the bank, but first from the domains that it lacks.
void spare_for_mock(const data::Bank& bank, const data::Session& mock, int room, std::vector<data::ItemIndex>& closed) {
  std::map<std::string, double> lacking = questions_lacking(bank, mock, closed);
  irt::Random(mock.rules.seed).shuffle(closed);
  std::vector<double> need(bank.size(), -1.0);
  for (const data::ItemIndex item : closed) {
    if (is_usable(bank[item], mock.rules.all_kinds)) {
      need[item] = std::max(0.0, lacking[bank[item].domain]--);
    }
  }
  std::ranges::stable_sort(closed, {}, [&](data::ItemIndex item) { return need[item]; });
  closed.resize(closed.size() - std::min(closed.size(), static_cast<std::size_t>(room)));
}

/// Whether a domain is a whole question short of its share for want of one that is `closed`.
bool leaves_domain_short(const data::Bank& bank, const data::Session& mock, std::span<const data::ItemIndex> closed) {
  constexpr double kWholeQuestion = 1.0 - 1e-9;
  std::map<std::string, double> lacking = questions_lacking(bank, mock, closed);
  return std::ranges::any_of(closed, [&](data::ItemIndex item) {
    return is_usable(bank[item], mock.rules.all_kinds) && lacking[bank[item].domain] >= kWholeQuestion;
  });
}

GuestRefusal day_is_used_up() {
  return {GuestRefusal::Cause::daily_limit,
          "guests have seen as many different questions as they may today; sign up, or try tomorrow"};
}

}  // namespace

Allowance::Allowance(const Exam& exam, const data::Learner& learner)
    : exam_(exam),
      limits_(learner.guest ? std::optional(data::load_guest_settings(exam.database(), exam.row())) : std::nullopt) {}

bool Allowance::is_used_up(data::RowId learner) const {
  return limits_ && (room(*limits_) == 0 ||
                     data::load_guest_use(exam_.database(), learner).questions >= limits_->questions_per_guest);
}

void Allowance::check_start(const data::Session& session) const {
  if (!limits_) {
    return;
  }
  const auto refusal = [](const std::string& reason) {
    return GuestRefusal(GuestRefusal::Cause::guest_limit, reason + "; sign up to go on");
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
  if (session.rules.mode == data::SessionMode::mock) {
    const auto bank = exam_.bank();
    const std::vector<data::ItemIndex> closed = closed_questions(*bank, session);
    if (!closed.empty() && leaves_domain_short(*bank, session, closed)) {
      throw day_is_used_up();
    }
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
  if (left > 0) {
    spare_for_mock(bank, session, left, closed);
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
    throw day_is_used_up();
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
