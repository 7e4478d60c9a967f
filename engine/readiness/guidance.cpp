#include "ogive/engine/readiness/guidance.hpp"

#include <utility>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/sessions/shown_keys.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/shown_text.hpp"

namespace ogive::engine {

analytics::QuestionStem stem_of(const data::Item& item) {
  return {.id = item.id, .text = shown_text(item.text), .domain = item.domain};
}

Guidance guide_learner(const Exam& exam, Readiness readiness) {
  using analytics::Acquaintance;
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto forecaster = exam.derived<Forecaster>(readiness.assumptions->calibration);
  const data::Bank& bank = forecaster->bank();
  const data::Learner learner = data::require_learner(exam.database(), exam.row(), readiness.learner);
  const std::vector<data::Response> history = data::load_history(exam.database(), bank, learner.row);
  const SiftedHistory sifted =
      forecaster->sift(history, data::load_shown_keys(exam.database(), bank, learner.row)[learner.row]);
  if (readiness.assumptions != forecaster->assumptions()) {  // The bank has changed since.
    readiness = forecaster->assess(learner, sifted, exam.now());
  }

  std::vector<Acquaintance> acquaintance(bank.size(), Acquaintance::unseen);
  for (const data::Response& response : history) {
    acquaintance[response.item] = (data::outcome_today(bank[response.item], response) == data::Outcome::right)
                                      ? Acquaintance::done
                                      : Acquaintance::missed;
  }
  // Suggesting one of these would tell the learner how they answered it.
  for (const data::ItemIndex item : data::items_in_open_sessions(exam.database(), bank, learner.row)) {
    acquaintance[item] = Acquaintance::done;
  }
  Guidance guidance{.readiness = std::move(readiness)};
  guidance.advice = analytics::advise(forecaster->model(), forecaster->variation(), sifted.counted,
                                      guidance.readiness.forecast, acquaintance);
  for (const std::uint32_t item : guidance.advice.next_items) {
    guidance.next_questions.push_back(stem_of(bank[item]));
  }
  return guidance;
}

Guidance record_and_guide(const Exam& exam, std::string_view learner) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  Guidance guidance = guide_learner(exam, record_readiness(exam, learner));
  transaction.commit();
  return guidance;
}

}  // namespace ogive::engine
