#include "ogive/engine/calibration/due.hpp"

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/exams.hpp"

namespace ogive::engine {

bool is_owners_choice_active(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const std::vector<data::CalibrationSummary> all = data::list_calibrations(exam.database(), exam.row());
  return !all.empty() && (all.back().number != exam.active_calibration() || all.back().basis == "imported");
}

bool is_recalibration_due(const Exam& exam, std::int64_t changes) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::ExamState state = data::load_exam_state(exam.database(), exam.row());
  return state.active_calibration && !is_owners_choice_active(exam) &&
         state.evidence_revision - data::list_calibrations(exam.database(), exam.row()).back().evidence_revision >=
             changes;
}

}  // namespace ogive::engine
