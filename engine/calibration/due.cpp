#include "ogive/engine/calibration/due.hpp"

#include "ogive/data/store/calibrations.hpp"
#include "ogive/data/store/exams.hpp"

namespace ogive::engine {

bool is_recalibration_due(const Exam& exam, std::int64_t changes) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::ExamState state = data::load_exam_state(exam.database(), exam.row());
  if (!state.active_calibration) {
    return false;
  }
  const data::CalibrationSummary latest = data::list_calibrations(exam.database(), exam.row()).back();
  return latest.number == state.active_calibration && latest.basis != "imported" &&
         state.evidence_revision - latest.evidence_revision >= changes;
}

}  // namespace ogive::engine
