#include "ogive/engine/readiness/reports.hpp"

#include <ranges>
#include <utility>

#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/bank/shown_text.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/readiness/exam_title.hpp"
#include "ogive/engine/readiness/guidance.hpp"

namespace ogive::engine {
namespace {

void add_misses(const Exam& exam, data::RowId learner, const History& history, analytics::LearnerReport& report) {
  constexpr std::size_t kMostMisses = 50;
  const auto bank = exam.bank();
  const std::vector<data::ItemIndex> in_play = WithheldKeys(exam, *bank, learner).items_in_play();
  report.session_open = !in_play.empty();
  std::vector<bool> passed_over(bank->size());
  for (const data::ItemIndex item : in_play) {
    passed_over[item] = true;
  }
  const std::vector<data::Tally> tallies = data::load_tallies(exam.database(), *bank);

  for (const Attempt& attempt : std::views::reverse(history.attempts)) {
    const data::Item& item = (*bank)[attempt.item];
    const bool missed = !passed_over[attempt.item] && item.status == data::ItemStatus::active && !attempt.is_right();
    passed_over[attempt.item] = true;
    if (missed && ++report.miss_count <= kMostMisses) {
      const int top = bank->max_score(attempt.item);
      report.misses.push_back({.item = data::with_pictures(exam.database(), item),
                               .answer = attempt.answer,
                               .votes = tallies[attempt.item],
                               .typed = attempt.typed,
                               .score = data::score_of(attempt.outcome, top),
                               .max_score = top});
      if (const auto passage = bank->passages.find(item.passage); passage != bank->passages.end()) {
        report.passages.insert(*passage);
      }
    }
  }
  report.passages = data::with_pictures(exam.database(), std::move(report.passages));
}

}  // namespace

std::string learner_report(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  const History history = load_disclosed_history(exam, *exam.bank(), found.row);
  analytics::LearnerReport report{
      .exam = exam_title(exam), .guidance = guide_learner(exam, found, history), .read = shown_text};
  report.guidance.readiness.learner = found.shown_name();
  add_misses(exam, found.row, history, report);
  return analytics::render_learner_report(report);
}

}  // namespace ogive::engine
