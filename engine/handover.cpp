#include "ogive/engine/handover.hpp"

#include "ogive/data/store/exams.hpp"

namespace ogive::engine {

Handover::Handover(Workspace& loader, const NotLoaded& lack, Derive derive)
    : key_(lack.exam.row_, lack.exam.before_version_) {
  Exam exam = lack.exam;
  exam.workspace_ = &loader;
  const data::Transaction snapshot(loader.database(), data::Transaction::read);
  const Workspace::CachedExam& cached = exam.cached();
  loaded_ = {.bank_revision = cached.bank_revision, .bank = cached.bank};
  if (const std::optional<int> number = lack.calibration) {
    derive(exam, *number);
    loaded_.calibrations.emplace(*number, exam.cached_calibration(number));
  }
}

void Handover::give_to(Workspace& workspace) const {
  if (data::load_exam_state(workspace.database(), key_.first).bank_revision != loaded_.bank_revision) {
    return;
  }
  Workspace::CachedExam& entry = workspace.cache_[key_];
  if (!entry.bank || entry.bank_revision != loaded_.bank_revision) {
    entry = {.bank_revision = loaded_.bank_revision, .bank = loaded_.bank};
  }
  for (const auto& [number, calibration] : loaded_.calibrations) {
    if (!entry.calibrations.contains(number)) {
      make_room_for_calibration(entry.calibrations, number);
      entry.calibrations.emplace(number, calibration);
    }
  }
}

}  // namespace ogive::engine
