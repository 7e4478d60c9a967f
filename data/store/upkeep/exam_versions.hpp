#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/catalogue/domain_moves.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

struct ExamVersion {
  RowId row = 0;
  std::string name;
  std::string starts_on;  // The owner's date, as 2027-04-18.
  Time starts_at = 0;
  Blueprint blueprint;
  std::vector<DomainMove> moves;
  std::optional<Time> applied_at;  // Empty while it waits for its date.
  std::optional<RowId> change;     // Undoing this takes it back. A copy of an exam has none.
};

/// Oldest first, without those that were undone.
[[nodiscard]] std::vector<ExamVersion> load_exam_versions(Database& database, RowId exam);
/// It then waits for its date. Throws Error::invalid if its blueprint could not be read back.
RowId save_exam_version(Database& database, RowId exam, const ExamVersion& version);
void delete_exam_version(Database& database, RowId version);
/// For a copy of the exam, which has no sessions.
void copy_exam_versions(Database& database, RowId from, RowId to);

/// Applies the version whose date has come, if there is one. It is left for later by a caller who holds a snapshot.
void apply_due_version(Database& database, RowId exam, Time now);

/// Throws Error::conflict if the change applied a version, and a later version builds on that.
void refuse_undo_of_older_version(Database& database, RowId exam, RowId change);

/// The first version that was applied after the session began, or 0.
[[nodiscard]] RowId first_version_after(Database& database, RowId exam, RowId session);
/// Today's bank with the blueprint and the domains from before that version. Questions added since are retired in it.
[[nodiscard]] Bank bank_before_version(Database& database, Bank bank, RowId version);

}  // namespace ogive::data
