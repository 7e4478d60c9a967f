#include "ogive/engine/audit/log.hpp"

#include "ogive/data/store/responses.hpp"
#include "ogive/engine/first_attempts.hpp"

namespace ogive::engine {

analytics::audit::Log load_audit_log(const Exam& exam, bool with_times_and_groups) {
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
        log.choices.push_back(attempt.answer.bits());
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
