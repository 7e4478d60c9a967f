#include "ogive/engine/upkeep/exams.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/slices/draft.hpp"
#include "ogive/data/store/slices/long_work.hpp"
#include "ogive/data/store/slices/scratch.hpp"
#include "ogive/data/store/slices/scrub.hpp"
#include "ogive/data/store/upkeep/whole_exams.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/status.hpp"

namespace ogive::engine {
namespace {

void require_free_exam_name(data::Database& database, const std::string& name, std::string_view own_name = {}) {
  const std::string folded = data::fold(checked_name("an exam", name));
  for (const std::string& taken : data::exam_names(database)) {
    if (taken != own_name && data::fold(taken) == folded) {
      throw data::Error::conflict(fmt::format("there is already an exam called \"{}\"; choose another name", taken));
    }
  }
}

void copy_active_calibration(const Exam& exam, const data::Bank& copy) {
  data::Database& database = exam.database();
  const auto calibrated = exam.calibrated();
  data::Calibration calibration = calibrated->calibration;
  for (std::size_t item = 0; item < calibration.items.size(); ++item) {
    if (!calibrated->covers(item)) {
      calibration.items[item].reset();
    }
  }
  const bool stale =
      calibration.summary.evidence_revision != data::load_exam_state(database, exam.row()).evidence_revision;
  calibration.summary.evidence_revision =
      data::load_exam_state(database, copy.exam()).evidence_revision - (stale ? 1 : 0);
  data::save_calibration(database, copy, calibration);
}

void fill_exam_copy(const Exam& exam, const data::Bank& original, const Exam& copy) {
  const data::Bank bank = data::copy_bank(exam.database(), original, copy.row());
  if (exam.active_calibration()) {
    copy_active_calibration(exam, bank);
  }
}

/// Empty if the original's bank changed meanwhile.
std::optional<Exam> copy_exam_in_slices(Workspace& workspace, const Exam& exam, const std::string& name) try {
  const auto original = exam.bank();  // Loaded before the lock is taken.
  data::Draft draft(exam.database());
  Exam copy = create_exam(workspace, name);
  draft.on_reveal = [&] {
    require_free_exam_name(exam.database(), name, name);
    if (exam.bank() != original) {
      throw data::Draft::Overtaken();
    }
  };
  draft.begin(copy.row());
  fill_exam_copy(exam, *original, copy);
  draft.commit();
  return copy;
} catch (const data::Draft::Overtaken&) {
  return std::nullopt;
}

}  // namespace

Exam create_exam(Workspace& workspace, const std::string& name) {
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  require_free_exam_name(workspace.database(), name);
  Exam created = workspace.ensure_exam(name);
  transaction.commit();
  return created;
}

void rename_exam(const Exam& exam, const std::string& name) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  require_free_exam_name(exam.database(), name, exam.name());
  data::rename_exam(exam.database(), exam.row(), name);
  transaction.commit();
}

std::string present_exam_name(Workspace& workspace, const std::string& name) {
  return data::new_name_of_exam(workspace.database(), name).value_or(name);
}

Exam copy_exam(Workspace& workspace, const Exam& exam, const std::string& name) {
  if (data::can_give_way(exam.database())) {
    if (std::optional<Exam> copy = copy_exam_in_slices(workspace, exam, name)) {
      return std::move(*copy);
    }
  }
  data::Transaction transaction(exam.database(), data::Transaction::write);
  Exam copy = create_exam(workspace, name);
  fill_exam_copy(exam, *exam.bank(), copy);
  transaction.commit();
  return copy;
}

DeletedExam delete_exam(const Exam& exam, const std::string& confirmation) {
  if (confirmation != exam.name()) {
    const ExamStatus status = exam_status(exam);
    throw data::Error::invalid(
        fmt::format("deleting the exam \"{}\" erases {}, {} and {} for good. To go ahead, confirm with its exact name",
                    exam.name(), data::count_of(status.items, "question"), data::count_of(status.learners, "learner"),
                    data::count_of(status.responses, "answer")));
  }
  const data::LongWork turn(exam.database());
  DeletedExam deleted{.name = exam.name(), .rows = data::delete_exam(exam.database(), exam.row())};
  try {
    data::scrub(exam.database());
  } catch (const data::Error& error) {
    deleted.compaction_fault = error.what();
  }
  return deleted;
}

}  // namespace ogive::engine
