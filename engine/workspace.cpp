#include "ogive/engine/workspace.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/names.hpp"
#include "ogive/data/store/upkeep/exam_versions.hpp"
#include "ogive/data/store/upkeep/whole_exams.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/handover.hpp"

namespace ogive::engine {

Workspace::Workspace(const std::string& path, const WorkspaceOptions& options)
    : database_(std::make_unique<data::Database>(
          path, data::DatabaseOptions{.create = options.create, .lock_wait = options.lock_wait})) {}

Workspace::~Workspace() = default;

std::vector<std::string> Workspace::exam_names() { return data::exam_names(database()); }

Exam Workspace::exam(const std::optional<std::string>& name) & {
  if (const std::optional<data::RowId> row = name ? data::find_exam(database(), *name) : std::nullopt) {
    data::apply_due_version(database(), *row, clock());
    return {*this, *row, *name};
  }
  if (const std::optional<std::string> renamed = name ? data::new_name_of_exam(database(), *name) : std::nullopt) {
    throw data::Error::not_found(fmt::format(R"(the exam "{}" is now called "{}")", *name, *renamed));
  }
  const std::vector<std::string> names = exam_names();
  if (names.empty()) {
    throw data::Error::not_found("the database holds no exam yet").with(data::Remedy::import_questions);
  }
  if (name) {
    throw data::Error::not_found(
        fmt::format("there is no exam \"{}\"; the database holds: {}", *name, data::join(names, ", ")));
  }
  if (names.size() > 1) {
    throw data::Error::invalid(fmt::format("the database holds several exams: {}", data::join(names, ", ")))
        .with(data::Remedy::choose_exam);
  }
  return exam(names.front());
}

Exam Workspace::ensure_exam(const std::optional<std::string>& name) & {
  data::Transaction transaction(database(), data::Transaction::write);
  if (name ? !data::find_exam(database(), *name) : exam_names().empty()) {
    data::check_new_name("exam", name.value_or("default"));
    data::create_exam(database(), name.value_or("default"));
  }
  Exam found = exam(name);
  transaction.commit();
  return found;
}

std::optional<int> Exam::active_calibration() const {
  return data::load_exam_state(database(), row_).active_calibration;
}

Exam Exam::as_at_session(std::int64_t session) const {
  Exam then = *this;
  then.before_version_ = data::first_version_after(database(), row_, session);
  return then;
}

Workspace::CachedExam& Exam::cached() const {
  const std::int64_t revision = data::load_exam_state(database(), row_).bank_revision;
  Workspace::CachedExam& entry = workspace_->cache_[{row_, before_version_}];
  if (!entry.bank || entry.bank_revision != revision) {
    if (workspace_->loads_aside_) {
      throw NotLoaded(*this, std::nullopt);
    }
    entry = {.bank_revision = revision,
             .bank = std::make_shared<const data::Bank>(
                 before_version_ == 0 ? data::load_bank(database(), row_)
                                      : data::bank_before_version(database(), *as_today().bank(), before_version_))};
    std::erase_if(workspace_->cache_, [this](const auto& other) {
      return other.first.first != row_ && data::is_deleted_exam(database(), other.first.first);
    });
  }
  return entry;
}

Workspace::CachedCalibration& Exam::cached_calibration(std::optional<int> number) const {
  if (!number) {
    number = active_calibration();
  }
  if (!number) {
    throw data::Error::conflict(fmt::format("exam \"{}\" is not calibrated yet", name_)).with(data::Remedy::calibrate);
  }
  Workspace::CachedExam& exam = cached();
  if (!exam.calibrations.contains(*number)) {
    if (workspace_->loads_aside_) {
      throw NotLoaded(*this, number);
    }
    make_room_for_calibration(exam.calibrations, *number);
    auto calibrated =
        std::make_shared<const CalibratedBank>(exam.bank, data::load_calibration(database(), *exam.bank, *number));
    exam.calibrations[*number].calibrated = std::move(calibrated);
  }
  Workspace::CachedCalibration& entry = exam.calibrations.at(*number);
  entry.used = true;
  return entry;
}

}  // namespace ogive::engine
