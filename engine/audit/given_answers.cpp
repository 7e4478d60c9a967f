#include "ogive/engine/audit/given_answers.hpp"

#include <array>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/marks/answer_counts.hpp"

namespace ogive::engine {

std::vector<analytics::PartProfile> given_answers(const Exam& exam, data::RowId row) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Bank bank = data::load_bank(exam.database(), exam.row(), std::array{row});
  if (bank[0].parts.empty()) {
    return {};
  }
  std::map<std::string, analytics::AnswerProfile> answers;
  for (const auto& [answer, count] : data::count_answers(exam.database(), bank, 0)) {
    answers[answer].count = static_cast<std::size_t>(count);
  }
  return analytics::profile_parts(bank[0], answers);
}

}  // namespace ogive::engine
