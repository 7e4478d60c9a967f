#include "ogive/engine/status.hpp"

#include <algorithm>

#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/outcomes.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"

namespace ogive::engine {

ExamStatus exam_status(const Exam& exam) {
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  ExamStatus status{.exam = exam.name(),
                    .learners = data::load_learners(database, exam.row()).size(),
                    .blueprint = exam.bank()->blueprint};
  for (const ItemOverview& overview : list_items(exam)) {
    ++status.items;
    status.items_with_votes += overview.tally.total() > 0 ? 1 : 0;
    status.votes += static_cast<std::size_t>(overview.tally.total());
    status.responses += static_cast<std::size_t>(overview.responses);
  }
  if (exam.active_calibration()) {
    status.calibration = exam.calibrated()->calibration.summary;
    status.stale =
        status.calibration->evidence_revision != data::load_exam_state(database, exam.row()).evidence_revision ||
        std::ranges::any_of(data::load_outcomes(database, exam.row()), [&](const data::StoredOutcome& outcome) {
          return outcome.imported_at > status.calibration->created_at;
        });
  }
  return status;
}

std::vector<ItemOverview> list_items(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const auto calibrated = exam.active_calibration() ? exam.calibrated() : nullptr;
  const std::vector<data::Tally> tallies = data::load_tallies(exam.database(), *bank);
  const std::vector<std::int64_t> responses = data::count_responses(exam.database(), *bank);
  std::vector<ItemOverview> overviews;
  overviews.reserve(bank->size());
  for (data::ItemIndex item = 0; item < bank->size(); ++item) {
    overviews.push_back({.item = (*bank)[item],
                         .tally = tallies[item],
                         .responses = responses[item],
                         .parameters = calibrated ? calibrated->calibration.items[item] : std::nullopt,
                         .max_score = bank->max_score(item),
                         .passage = bank->passage_of(item)});
  }
  return overviews;
}

}  // namespace ogive::engine
