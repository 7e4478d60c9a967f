#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/records/fixes.hpp"
#include "ogive/engine/workspace.hpp"

// What an owner does about the audit's flags. Each fix is safe to repeat: the second time it changes nothing and says
// so. An unknown item throws data::Error::not_found.

namespace ogive::engine {

struct FixResult {
  bool changed = false;
  data::Item item;                           // As it now stands.
  std::vector<data::KeyChange> key_changes;  // Oldest first.
  std::optional<data::RowId> change;         // For undo_change.
};

/// Replaces the key ("C", or "AC" for multi-select), records the change and releases a held item. Stored choices are
/// marked with the new key from now on.
FixResult set_key(const Exam& exam, std::string_view item, std::string_view letters);

/// Takes back the item's latest key change. It never goes further back, so that a retry is harmless.
FixResult undo_key_change(const Exam& exam, std::string_view item);

/// Names an answer to one of a question's typed parts.
struct PartAnswer {
  std::string_view answer;
  std::optional<int> part;  // From 1. It may be left out if only one part is typed.
};

/// Gives the answer the part's full marks, in stored answers too. For a number it may be `tolerance` off, either way.
FixResult accept_answer(const Exam& exam, std::string_view item, const PartAnswer& given, double tolerance = 0.0);
/// Takes that back. Answers that came with the question's file are refused.
FixResult unaccept_answer(const Exam& exam, std::string_view item, const PartAnswer& given);

/// A retired item is never asked or flagged; its history stays.
FixResult retire_item(const Exam& exam, std::string_view item);
FixResult restore_item(const Exam& exam, std::string_view item);

/// Puts two items, and the variants that they already have, in one group: no session asks two of them.
FixResult mark_variants(const Exam& exam, std::string_view item, std::string_view other);
/// Takes the item out of its group.
FixResult unmark_variant(const Exam& exam, std::string_view item);

/// Takes a flag, such as "key_disputed", off the fix list for as long as the item keeps its key. Dismissing
/// "key_disputed" or "key_given_away" releases a held item; "reported" comes back with the next new report.
FixResult dismiss_flag(const Exam& exam, std::string_view item, std::string_view flag);
/// Takes a dismissal back.
FixResult reopen_flag(const Exam& exam, std::string_view item, std::string_view flag);

inline constexpr std::size_t kLongestReportComment = 2000;  // Bytes.

/// A known learner says that an item is wrong, which puts it on the fix list. The comment may be empty, and replaces
/// that learner's earlier one. Returns whether the report said anything new.
bool report_item(const Exam& exam, std::string_view item, std::string_view learner, std::string_view comment);

}  // namespace ogive::engine
