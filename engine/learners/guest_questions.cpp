#include "ogive/engine/learners/guest_questions.hpp"

#include <algorithm>

namespace ogive::engine {
namespace {

struct QuestionsInUse {
  explicit QuestionsInUse(const Exam& exam) {
    const auto bank = exam.bank();
    for (data::ItemIndex item = 0; item < bank->size(); ++item) {
      if (!(*bank)[item].is_retired()) {
        items.push_back(item);
      }
    }
  }

  std::vector<data::ItemIndex> items;
};

data::Time a_day_ago(const Exam& exam) { return exam.now() - data::kSecondsPerDay; }

}  // namespace

int daily_guest_questions(const Exam& exam, const data::GuestSettings& settings) {
  constexpr int kFewest = 20;
  constexpr int kDaysForTheBank = 4;
  if (settings.questions_per_day) {
    return *settings.questions_per_day;
  }
  return std::max(kFewest, static_cast<int>(exam.derived_from_bank<QuestionsInUse>()->items.size()) / kDaysForTheBank);
}

int count_questions_open_to_guests(const Exam& exam) {
  return data::count_guest_questions(exam.database(), exam.row(), a_day_ago(exam));
}

bool is_open_to_guests(const Exam& exam, data::RowId item) {
  return data::is_guest_question(exam.database(), item, a_day_ago(exam));
}

void open_to_guests(const Exam& exam, data::RowId item) {
  data::note_guest_question(exam.database(), exam.row(), item, exam.now(), a_day_ago(exam));
}

int guest_room(const Exam& exam, const data::GuestSettings& settings) {
  return std::max(0, daily_guest_questions(exam, settings) - count_questions_open_to_guests(exam));
}

std::vector<data::ItemIndex> questions_not_open_to_guests(const Exam& exam, const data::Bank& bank) {
  std::vector<bool> open(bank.size());
  for (const data::RowId row : data::load_guest_questions(exam.database(), exam.row(), a_day_ago(exam))) {
    open[bank.index_of(row)] = true;
  }
  std::vector<data::ItemIndex> others = exam.derived_from_bank<QuestionsInUse>()->items;
  std::erase_if(others, [&](data::ItemIndex item) { return open[item]; });
  return others;
}

std::vector<data::ItemIndex> questions_not_to_suggest_to_guests(const Exam& exam, const data::Bank& bank) {
  std::vector<data::ItemIndex> others = questions_not_open_to_guests(exam, bank);
  if (std::ssize(others) <= guest_room(exam, data::load_guest_settings(exam.database(), exam.row()))) {
    others.clear();  // The limit covers the whole bank.
  }
  return others;
}

}  // namespace ogive::engine
