#pragma once

#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// Taking out of the bank the items that a change added.

namespace ogive::data {

/// By ItemIndex, whether something would be lost with the item: an answer, a session that asks it, a form, a learner's
/// note or report, or what a change after `change` has stored about it. A new domain, topic or status is no such thing.
[[nodiscard]] std::vector<bool> find_items_in_use(Database& database, const Bank& bank, RowId change);

/// The items that changes added which have been undone since, but which had to stay.
[[nodiscard]] std::vector<RowId> items_left_by_undone_changes(Database& database, RowId exam);

/// Deletes the items with all that refers to them. The later ones move up in the bank, and so do the positions that are
/// stored of them. `bank` is then out of date.
void delete_items(Database& database, const Bank& bank, std::span<const ItemIndex> items);

/// Whether every item still has its position, which only delete_items can undo, and its meaning.
[[nodiscard]] bool has_kept_its_items(Database& database, const Bank& bank, std::span<const int> meanings);

}  // namespace ogive::data
