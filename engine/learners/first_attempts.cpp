#include "ogive/engine/learners/first_attempts.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/learners/histories.hpp"

namespace ogive::engine {

analytics::Log load_first_attempts(const Exam& exam, const LogReading& reading) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return load_first_attempts(exam, *exam.bank(), reading);
}

analytics::Log load_first_attempts(const Exam& exam, const data::Bank& bank, const LogReading& reading) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const HistoryReader histories(exam, bank);
  const std::vector<data::Learner> learners = data::load_learners(exam.database(), exam.row());
  analytics::Log log{.marks = irt::Responses(bank.size())};
  data::StringMap<std::uint32_t> groups;
  std::vector<irt::Response> marks;
  for (const data::Learner& learner : learners) {
    const History history = histories.read(learner.row);
    if (reading.visit) {
      reading.visit(learner, history);
    }
    marks.clear();
    for (const Attempt& attempt : history.attempts) {
      if (!attempt.calibrates()) {
        continue;
      }
      const std::size_t position = log.marks.size() + marks.size();
      marks.push_back(attempt.scored());
      if (!attempt.answer.empty()) {
        log.choices.resize(position);
        log.choices.push_back(attempt.answer);
      }
      if (!attempt.typed.empty() && reading.typed_answers) {
        log.typed.push_back({.position = position, .typed = attempt.typed});
      }
      if (attempt.time && reading.times_and_groups) {
        log.times.resize(position, analytics::kNoTime);
        log.times.push_back(*attempt.time);
      }
    }
    if (!learner.group.empty() && reading.times_and_groups) {
      const auto [group, added] = groups.try_emplace(learner.group, static_cast<std::uint32_t>(groups.size() + 1));
      if (added) {
        log.group_names.push_back(learner.group);
      }
      log.groups.resize(log.marks.learner_count());
      log.groups.push_back(group->second);
    }
    log.marks.add_learner(marks);
  }
  return log;
}

}  // namespace ogive::engine
