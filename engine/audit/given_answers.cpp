#include "ogive/engine/audit/given_answers.hpp"

#include "ogive/data/store/marks/answer_counts.hpp"

namespace ogive::engine {

std::vector<analytics::PartProfile> given_answers(const Exam& exam, data::ItemIndex item) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  if ((*bank)[item].parts.empty()) {
    return {};
  }
  std::map<std::string, analytics::AnswerProfile> answers;
  for (const auto& [answer, count] : data::count_answers(exam.database(), *bank, item)) {
    answers[answer].count = static_cast<std::size_t>(count);
  }
  return analytics::profile_parts((*bank)[item], answers);
}

}  // namespace ogive::engine
