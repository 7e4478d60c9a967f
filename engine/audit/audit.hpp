#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/data/records/fixes.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// One entry of the fix list.
struct AuditEntry : analytics::audit::Finding {
  data::Item item;
  std::string other_item;                 // The id of the duplicate.
  std::vector<data::ItemReport> reports;  // For reported, newest first.
  bool dismissed = false;
  data::RowId row = 0;  // The item's.
};

struct AuditOptions {
  bool include_dismissed = false;
};

struct Audit {
  std::size_t items = 0;            // Those checked: all that are not retired.
  std::vector<AuditEntry> entries;  // Worst first.
  std::vector<std::string> gaps;    // Advice on what to write, most needed first.
  std::vector<std::string> notes;   // Which checks could not run, and what they need.
};

/// Checks the bank against its text, votes, responses and learners' reports. It needs no calibration: without an
/// up-to-date one it fits the log for its own use. Its one write is to hold the items that the logs clearly show to be
/// miskeyed; the analysis takes no write lock.
[[nodiscard]] Audit audit_bank(const Exam& exam, const AuditOptions& options = {});

/// The audit with its dismissed entries, kept until anything is written to the database, so that its later pages cost
/// no analysis. Not for use within a transaction.
[[nodiscard]] std::shared_ptr<const Audit> standing_audit(const Exam& exam);

/// The audit with every item's statistics and charts, as one self-contained HTML page. Only reads.
[[nodiscard]] std::string bank_report(const Exam& exam);

}  // namespace ogive::engine
