#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/analytics/audit/bank_health.hpp"
#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/data/records/fixes.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The statistics behind the audit and the bank report, from one moment.
struct Examination {
  std::shared_ptr<const data::Bank> bank;
  analytics::audit::BankHealth health;  // Its findings include learners' reports and what was dismissed.
  std::optional<int> calibration;       // The one that health.model is; empty if it was fitted for the occasion.
  std::string model;                    // Its name, such as 2pl; empty without a model.
  std::set<data::Dismissal> dismissals;
  std::vector<std::vector<data::ItemReport>> reports;  // By ItemIndex, newest first.

  [[nodiscard]] bool is_dismissed(const analytics::audit::Finding& finding) const;
  /// Of the curves that the figures rest on; empty without a model.
  [[nodiscard]] std::optional<data::ItemParameters> parameters(data::ItemIndex item) const;
};

/// Reads one snapshot and works outside any transaction. It uses the active calibration if that is up to date
/// and covers the log, or if there is no log; otherwise it fits the log and stores nothing.
[[nodiscard]] Examination examine_bank(const Exam& exam);

/// The same for one question, at a cost that grows with the log and not with the bank. The examination's bank holds
/// only what load_surroundings() gives, and only what it says of this question is to be relied on.
[[nodiscard]] Examination examine_item(const Exam& exam, std::string_view id);

}  // namespace ogive::engine
