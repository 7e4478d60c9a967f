#include "ogive/engine/status.hpp"

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/marks/response_counts.hpp"

namespace ogive::engine {

ExamStatus exam_status(const Exam& exam) {
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  const data::ExamState state = data::load_exam_state(database, exam.row());
  ExamStatus status{data::load_totals(database, exam.row()), exam.name(), data::load_blueprint(database, exam.row())};
  if (state.active_calibration) {
    const data::Bank no_items(exam.row());
    status.calibration = data::load_calibration(database, no_items, *state.active_calibration).summary;
    status.stale = status.calibration->evidence_revision != state.evidence_revision ||
                   data::has_outcome_imported_after(database, exam.row(), status.calibration->created_at);
  }
  return status;
}

std::vector<ItemOverview> list_items(const Exam& exam, std::span<const data::RowId> rows) {
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  const data::Bank bank = data::load_bank(database, exam.row(), rows);
  const std::optional<int> active = exam.active_calibration();
  const data::Calibration calibration = active ? data::load_calibration(database, bank, *active) : data::Calibration();
  const std::vector<data::Tally> tallies = data::load_tallies(database, bank);
  const std::vector<std::int64_t> responses = data::count_responses(database, bank);
  std::vector<ItemOverview> overviews;
  overviews.reserve(bank.size());
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    overviews.push_back({.item = bank[item],
                         .tally = tallies[item],
                         .responses = responses[item],
                         .parameters = active ? calibration.items[item] : std::nullopt,
                         .max_score = bank.max_score(item),
                         .passage = bank.passage_of(item)});
  }
  return overviews;
}

}  // namespace ogive::engine
