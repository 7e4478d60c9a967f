#include "ogive/engine/first_attempts.hpp"

#include "ogive/data/store/learners/responses.hpp"

namespace ogive::engine {

std::vector<data::Response> first_attempts(const data::Bank& bank, std::span<const data::Response> history) {
  thread_local FirstAttemptRule rule;  // Kept, so that the cost follows the history's length and not the bank's size.
  rule.start_learner(bank.size());
  std::vector<data::Response> firsts;
  firsts.reserve(history.size());
  for (const data::Response& response : history) {
    if (rule.counts(response.item)) {
      firsts.emplace_back(response).outcome = data::outcome_today(bank[response.item], response);
    }
  }
  return firsts;
}

std::vector<irt::Response> marks_of(std::span<const data::Response> responses) {
  std::vector<irt::Response> marks;
  marks.reserve(responses.size());
  for (const data::Response& response : responses) {
    marks.emplace_back(response.item, response.outcome == data::Outcome::right);
  }
  return marks;
}

analytics::audit::Log load_first_attempts(const Exam& exam, LogDetail detail) {
  const bool with_times_and_groups = detail == LogDetail::times_and_groups;
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  analytics::audit::Log log{.marks = irt::Responses(bank->size())};
  data::StringMap<std::uint32_t> groups;
  const auto add_learner = [&](const data::Learner& learner, std::span<const data::Response> history) {
    const std::vector<data::Response> attempts = first_attempts(*bank, history);
    std::size_t position = log.marks.size();
    for (const data::Response& attempt : attempts) {
      if (!attempt.answer.empty()) {
        log.choices.resize(position);
        log.choices.push_back(attempt.answer);
      }
      if (attempt.time && with_times_and_groups) {
        log.times.resize(position, analytics::audit::kNoTime);
        log.times.push_back(*attempt.time);
      }
      ++position;
    }
    if (!learner.group.empty() && with_times_and_groups) {
      const auto [group, added] = groups.try_emplace(learner.group, static_cast<std::uint32_t>(groups.size() + 1));
      if (added) {
        log.group_names.push_back(learner.group);
      }
      log.groups.resize(log.marks.learner_count());
      log.groups.push_back(group->second);
    }
    log.marks.add_learner(marks_of(attempts));
  };
  data::for_each_history(exam.database(), *bank, add_learner);
  return log;
}

}  // namespace ogive::engine
