#include "ogive/engine/quizzes/suggestions.hpp"

#include "ogive/analytics/html/text.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/readiness/guidance.hpp"

namespace ogive::engine {

std::vector<Suggestion> suggest_quizzes(const Exam& exam, std::string_view learner) {
  constexpr std::size_t kMostOfEach = 3;
  constexpr std::size_t kStemBytes = 200;
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  const Guidance guidance = guide_learner(exam, found, load_disclosed_history(exam, *exam.bank(), found.row));
  std::vector<Suggestion> lines;
  const auto add = [&](const char* kind, const std::vector<analytics::StudyTarget>& targets) {
    for (const analytics::StudyTarget& target : analytics::worth_studying(targets, kMostOfEach)) {
      lines.push_back({kind, target.name, analytics::wording::domain_name(*guidance.readiness.assumptions, target.name),
                       analytics::wording::gain(guidance.readiness, target)});
    }
  };
  if (guidance.readiness.forecast.answers > 0) {
    add("domain", guidance.advice.domains);
    add("topic", guidance.advice.topics);
  }
  for (const analytics::QuestionStem& question : guidance.next_questions) {
    const std::string stem = analytics::html::opening_words(question.text.words, kStemBytes);
    lines.push_back({"item", question.id, stem.empty() ? question.id : stem, question.domain});
  }
  return lines;
}

}  // namespace ogive::engine
