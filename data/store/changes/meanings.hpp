#pragma once

#include <map>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// An item's statistics rest on the evidence about its present meaning alone.

namespace ogive::data {

/// The number of each item's present meaning, by ItemIndex.
[[nodiscard]] std::vector<int> load_meanings(Database& database, RowId exam);

/// For items that save_item is about to give a new meaning. Their responses stay stored with the marks that they have,
/// but leave every statistic, as do their votes, parameters and dismissed flags. Reads the exam's whole log.
void start_afresh(Database& database, const Bank& bank, std::span<const ItemIndex> items);

/// The same for items that are about to get an earlier meaning back, which this names.
void leave_meanings(Database& database, const Bank& bank, const std::map<ItemIndex, int>& next);
/// Once those are saved, lets the responses to that meaning count again. rebuild_marks must follow.
void revive_responses(Database& database, const Bank& bank, std::span<const ItemIndex> items);

}  // namespace ogive::data
