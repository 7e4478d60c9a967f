#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>

#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/engine/calibrated_bank.hpp"

namespace ogive::engine {

class Exam;

/// An open database and what is cached from it, for one thread at a time.
class Workspace {
 public:
  explicit Workspace(const std::string& path, const data::DatabaseOptions& options = {}) : database_(path, options) {}

  /// The named exam, or without a name the only one. Throws data::Error, listing the exams, otherwise.
  [[nodiscard]] Exam exam(const std::optional<std::string>& name = {});
  /// The same, but creates it if need be; the first exam without a name is "default". Call it in a write transaction.
  [[nodiscard]] Exam ensure_exam(const std::optional<std::string>& name = {});

  [[nodiscard]] data::Database& database() { return database_; }

  /// Replaced by tests and simulations that need time to pass.
  std::function<data::Time()> clock = data::current_time;

 private:
  friend class Exam;

  struct CachedCalibration {
    std::shared_ptr<const CalibratedBank> calibrated;
    std::map<std::type_index, std::shared_ptr<const void>> derived;
  };
  struct CachedExam {
    std::int64_t bank_revision = 0;
    std::shared_ptr<const data::Bank> bank;
    std::map<int, CachedCalibration> calibrations;
  };

  data::Database database_;
  std::map<data::RowId, CachedExam> cache_;
};

/// One exam in a workspace: the first argument of every use case. A use case opens its own data::Transaction and then
/// asks for the bank, so that both show the same moment. What is cached notices changes by other processes.
class Exam {
 public:
  Exam(Workspace& workspace, data::RowId row, std::string name)
      : workspace_(&workspace), row_(row), name_(std::move(name)) {}

  [[nodiscard]] data::RowId row() const { return row_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] data::Database& database() const { return workspace_->database_; }
  [[nodiscard]] data::Time now() const { return workspace_->clock(); }

  [[nodiscard]] std::shared_ptr<const data::Bank> bank() const { return cached().bank; }
  [[nodiscard]] std::optional<int> active_calibration() const;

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

 private:
  [[nodiscard]] Workspace::CachedExam& cached() const;
  [[nodiscard]] Workspace::CachedCalibration& cached_calibration(std::optional<int> number) const;

  Workspace* workspace_;
  data::RowId row_;
  std::string name_;
};

}  // namespace ogive::engine
