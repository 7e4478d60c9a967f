#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// The kind of the change that takes another one back.
inline constexpr std::string_view kUndoKind = "undo";

struct StoredChange {
  RowId row = 0;
  std::string kind;
  std::string summary;
  Time made_at = 0;
  std::optional<Time> undone_at;
  bool copied = false;  // It was made in the exam that this one is a copy of, so it cannot be undone here.

  /// It has not been undone, and is no undo itself.
  [[nodiscard]] bool stands() const { return !undone_at && kind != kUndoKind; }
};

[[nodiscard]] std::size_t count_changes(Database& database, RowId exam);
/// Newest first. Copied changes are neither counted nor listed.
[[nodiscard]] std::vector<StoredChange> list_changes(Database& database, RowId exam, int limit, int offset);
/// Throws Error::not_found for a change that is not this exam's.
[[nodiscard]] StoredChange require_change(Database& database, RowId exam, RowId change);

/// The change of which a key change was part, if any.
[[nodiscard]] std::optional<StoredChange> change_of_key_change(Database& database, RowId exam, RowId key_change);

/// Marks the key changes that it made as well.
void mark_change_undone(Database& database, RowId change, Time now);

/// Throws Error::conflict: `thing`, such as `the votes of question "q1"`, has been changed again, by `later` if known.
[[noreturn]] void refuse_undo(std::string_view thing, const std::optional<StoredChange>& later);

}  // namespace ogive::data
