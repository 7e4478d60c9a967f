#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "ogive/data/records/time.hpp"

namespace ogive::data {
class Bank;
class Database;
}  // namespace ogive::data

namespace ogive::engine {

struct CalibratedBank;
class Exam;

struct WorkspaceOptions {
  bool create = false;                          // Otherwise a missing file is an error.
  std::chrono::milliseconds lock_wait{30'000};  // How long to wait for another writer.
};

/// An open database and what is cached from it, for one thread at a time.
class Workspace {
 public:
  /// With `create`, ":memory:" is a database that lives as long as the workspace. An older format is migrated; a
  /// file that is not ours, or is from a newer version, is refused untouched.
  explicit Workspace(const std::string& path, const WorkspaceOptions& options = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] std::vector<std::string> exam_names();
  /// The named exam, or without a name the only one. Throws data::Error, listing the exams, otherwise.
  [[nodiscard]] Exam exam(const std::optional<std::string>& name = {}) &;
  /// The same, but creates it if need be; the first exam without a name is "default".
  [[nodiscard]] Exam ensure_exam(const std::optional<std::string>& name = {}) &;

  /// Replaced by tests and simulations that need time to pass.
  std::function<data::Time()> clock = data::current_time;

  /// For ogive's own code: the type is not installed.
  [[nodiscard]] data::Database& database() { return *database_; }

 private:
  friend class Exam;
  friend struct Handover;

  struct CachedCalibration {
    std::shared_ptr<const CalibratedBank> calibrated;
    std::map<std::type_index, std::shared_ptr<const void>> derived;
    bool used = true;  // Since the newest calibration came.
  };
  struct CachedExam {
    std::int64_t bank_revision = 0;
    std::shared_ptr<const data::Bank> bank;
    std::map<int, CachedCalibration> calibrations;
    std::map<std::type_index, std::shared_ptr<const void>> derived{};
  };

  std::unique_ptr<data::Database> database_;
  std::map<std::pair<std::int64_t, std::int64_t>, CachedExam> cache_;  // By an Exam's row_ and before_version_.
  bool loads_aside_ = false;                                           // See handover.hpp.
};

/// One exam in a workspace, valid as long as that is: the first argument of every use case. What is cached notices
/// changes by other processes.
class Exam {
 public:
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] data::Time now() const { return workspace_->clock(); }
  [[nodiscard]] std::optional<int> active_calibration() const;

  // The rest is for ogive's own code: its types are not installed. A use case opens its own data::Transaction and then
  // asks for the bank, so that both show the same moment.

  [[nodiscard]] std::int64_t row() const { return row_; }
  [[nodiscard]] data::Database& database() const { return workspace_->database(); }
  [[nodiscard]] std::shared_ptr<const data::Bank> bank() const { return cached().bank; }

  /// The exam with the blueprint and the domains of the version in which that session began. Only for reading the bank.
  [[nodiscard]] Exam as_at_session(std::int64_t session) const;
  /// The way back from that.
  [[nodiscard]] Exam as_today() const { return {*workspace_, row_, name_}; }

  /// Today's bank under a calibration, by default the active one. Before the first, throws and says what to run.
  [[nodiscard]] std::shared_ptr<const CalibratedBank> calibrated(std::optional<int> number = {}) const {
    return cached_calibration(number).calibrated;
  }

  /// A `Table` constructed from calibrated(number), built once and kept until the bank changes.
  template <typename Table>
  [[nodiscard]] std::shared_ptr<const Table> derived(std::optional<int> number = {}) const {
    Workspace::CachedCalibration& entry = cached_calibration(number);
    std::shared_ptr<const void>& table = entry.derived[typeid(Table)];
    if (!table) {
      table = std::make_shared<const Table>(entry.calibrated);
    }
    return std::static_pointer_cast<const Table>(table);
  }

  /// The same for a `Table` that needs no calibration, and is constructed from the exam.
  template <typename Table>
  [[nodiscard]] std::shared_ptr<const Table> derived_from_bank() const {
    std::shared_ptr<const void>& table = cached().derived[typeid(Table)];
    if (!table) {
      table = std::make_shared<const Table>(*this);
    }
    return std::static_pointer_cast<const Table>(table);
  }

 private:
  friend class Workspace;
  friend struct Handover;

  Exam(Workspace& workspace, std::int64_t row, std::string name)
      : workspace_(&workspace), row_(row), name_(std::move(name)) {}

  [[nodiscard]] Workspace::CachedExam& cached() const;
  [[nodiscard]] Workspace::CachedCalibration& cached_calibration(std::optional<int> number) const;

  Workspace* workspace_;
  std::int64_t row_;
  std::string name_;
  std::int64_t before_version_ = 0;  // The first of the exam's versions that its bank does not show, if any.
};

}  // namespace ogive::engine
