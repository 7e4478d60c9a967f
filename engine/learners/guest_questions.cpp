#include "ogive/engine/learners/guest_questions.hpp"

#include <algorithm>

namespace ogive::engine {

int daily_guest_questions(const data::GuestSettings& settings, const data::Bank& bank) {
  constexpr int kFewest = 20;
  constexpr int kDaysForTheBank = 4;
  if (settings.questions_per_day) {
    return *settings.questions_per_day;
  }
  const auto in_use = std::ranges::count_if(bank.items(), [](const data::Item& item) { return !item.is_retired(); });
  return std::max(kFewest, static_cast<int>(in_use) / kDaysForTheBank);
}

std::set<data::RowId> questions_open_to_guests(const Exam& exam) {
  const std::vector<data::RowId> rows =
      data::load_guest_questions(exam.database(), exam.row(), exam.now() - data::kSecondsPerDay);
  return {rows.begin(), rows.end()};
}

std::vector<data::ItemIndex> questions_outside(const std::set<data::RowId>& open, const data::Bank& bank) {
  std::vector<data::ItemIndex> others;
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    if (!open.contains(bank.row_of(item)) && !bank[item].is_retired()) {
      others.push_back(item);
    }
  }
  return others;
}

int guest_room_beside(const std::set<data::RowId>& open, const Exam& exam, const data::Bank& bank) {
  const int limit = daily_guest_questions(data::load_guest_settings(exam.database(), exam.row()), bank);
  return std::max(0, limit - static_cast<int>(open.size()));
}

std::vector<data::ItemIndex> questions_not_to_suggest_to_guests(const Exam& exam, const data::Bank& bank) {
  const std::set<data::RowId> open = questions_open_to_guests(exam);
  std::vector<data::ItemIndex> others = questions_outside(open, bank);
  if (std::ssize(others) <= guest_room_beside(open, exam, bank)) {
    others.clear();  // The limit covers the whole bank.
  }
  return others;
}

}  // namespace ogive::engine
