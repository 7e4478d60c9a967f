#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/audit/flag.hpp"
#include "ogive/data/records/fixes.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// One entry of the fix list.
struct AuditEntry {
  data::Item item;
  analytics::AuditFlag flag = analytics::AuditFlag::key_disputed;
  analytics::Severity severity = analytics::Severity::low;
  std::string message;                    // The evidence, in plain words.
  std::string advice;                     // What to do.
  data::Choice suggested_key;             // For key_disputed.
  data::Choice options;                   // The options that the entry is about, if any.
  std::string other_item;                 // For duplicate.
  std::optional<double> probability;      // For key_disputed by votes: the chance that voters prefer another answer.
  std::optional<double> effect;           // Its size; see docs/methods/audit.md.
  std::vector<data::ItemReport> reports;  // For reported, newest first.
  bool dismissed = false;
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

/// The audit with every item's statistics and charts, as one self-contained HTML page. Only reads.
[[nodiscard]] std::string bank_report(const Exam& exam);

}  // namespace ogive::engine
