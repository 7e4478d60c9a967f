#include "ogive/engine/first_attempts.hpp"

#include "ogive/data/store/responses.hpp"

namespace ogive::engine {

std::vector<data::Response> first_attempts(const data::Bank& bank, std::span<const data::Response> history) {
  // Kept between calls and left all false, so that the cost follows the history's length and not the bank's size.
  thread_local std::vector<bool> seen;
  seen.resize(std::max(seen.size(), bank.size()));
  std::vector<data::Response> firsts;
  firsts.reserve(history.size());
  for (const data::Response& response : history) {
    if (!seen[response.item]) {
      seen[response.item] = true;
      firsts.emplace_back(response).correct = data::is_right(response, bank[response.item]);
    }
  }
  for (const data::Response& response : firsts) {
    seen[response.item] = false;
  }
  return firsts;
}

std::vector<irt::Response> marks_of(std::span<const data::Response> responses) {
  std::vector<irt::Response> marks;
  marks.reserve(responses.size());
  for (const data::Response& response : responses) {
    marks.emplace_back(response.item, response.correct);
  }
  return marks;
}

irt::Responses load_first_attempts(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  irt::Responses responses(bank->size());
  data::for_each_history(exam.database(), *bank, [&](const data::Learner&, std::span<const data::Response> history) {
    responses.add_learner(marks_of(first_attempts(*bank, history)));
  });
  return responses;
}

}  // namespace ogive::engine
