#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/fixes.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Oldest first, undone ones included.
[[nodiscard]] std::vector<KeyChange> load_key_changes(Database& database, const Bank& bank, ItemIndex item);
void append_key_change(Database& database, const Bank& bank, const KeyChange& change);
void mark_key_change_undone(Database& database, RowId change, Time now);

/// Those made under each item's present key.
[[nodiscard]] std::set<Dismissal> load_dismissals(Database& database, const Bank& bank);
/// Each returns whether anything changed.
bool save_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal, Time now);
bool delete_dismissal(Database& database, const Bank& bank, const Dismissal& dismissal);

/// Those made under each item's present key, newest first.
[[nodiscard]] std::vector<ItemReport> load_item_reports(Database& database, const Bank& bank);
/// Keeps one report per learner and item, to which a new comment adds a line. Returns whether it says anything new.
bool save_item_report(Database& database, const Bank& bank, ItemIndex item, RowId learner, std::string_view comment,
                      Time now);

}  // namespace ogive::data
