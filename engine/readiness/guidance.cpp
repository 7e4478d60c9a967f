#include "ogive/engine/readiness/guidance.hpp"

#include <algorithm>
#include <iterator>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/bank/shown_text.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/learners/guest_questions.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/readiness/rows.hpp"
#include "ogive/engine/readiness/standing.hpp"

namespace ogive::engine {

Guidance guide_learner(const Exam& exam, const data::Learner& learner, const History& history) {
  constexpr int kSuggestions = 5;
  const auto forecaster = exam.derived<Forecaster>();
  const data::Bank& bank = forecaster->bank();
  const data::Time now = exam.now();
  const analytics::CountedAnswers counted = counted_answers(history);
  const analytics::Belief belief(forecaster->model(), counted, now);
  Guidance guidance{.readiness = forecaster->assess(learner, counted, now)};
  guidance.advice = analytics::advise(belief, counted, guidance.readiness.forecast);

  // Suggesting a question of an open session would tell the learner how they answered it.
  Circumstances circumstances{.learner = static_cast<std::uint64_t>(learner.row),
                              .standing = std::make_shared<Standing>(standing_of(belief, history, now)),
                              .unavailable = WithheldKeys(exam, bank, learner.row).items_in_play()};
  if (learner.guest) {
    std::ranges::copy(questions_not_to_suggest_to_guests(exam, bank), std::back_inserter(circumstances.unavailable));
  }
  for (const data::ItemIndex index : suggest_practice(*exam.derived<ItemPool>(), circumstances, kSuggestions)) {
    const data::Item& item = bank[index];
    guidance.next_questions.push_back({.id = item.id, .text = shown_text(item.text), .domain = item.domain});
  }
  return guidance;
}

Guidance guide_learner(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  return guide_learner(exam, found, load_disclosed_history(exam, *exam.bank(), found.row));
}

Guidance guide_from_all_answers(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  return guide_learner(exam, found, load_history(exam, *exam.bank(), found.row));
}

Guidance record_and_guide(const Exam& exam, std::string_view learner) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  Guidance guidance = guide_learner(exam, found, load_history(exam, *exam.bank(), found.row));
  store_readiness(exam, {&found, 1}, {&guidance.readiness, 1});
  transaction.commit();
  return guidance;
}

}  // namespace ogive::engine
