#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/changes/change_list.hpp"

namespace ogive::data {

struct ItemVersion {
  int number = 1;
  int meaning = 1;                     // The first version that asked the same thing.
  std::optional<Time> made_at;         // Unknown for a first version that no change added.
  std::optional<StoredChange> change;  // Empty for that too, and for what ogive did by itself.
  Item item;
};

/// For save_item: notes that the open change, if there is one, added the item in this row.
void record_new_item(Database& database, RowId item);
/// For save_item: makes the next version, if `revised` differs from the stored item or its meaning has changed.
void record_version(Database& database, const Bank& bank, ItemIndex item, const Item& revised);

[[nodiscard]] int present_version(Database& database, RowId item);

/// Oldest first, so that version N is at N - 1. The last is the item as it stands.
[[nodiscard]] std::vector<ItemVersion> load_versions(Database& database, const Bank& bank, ItemIndex item);

/// The item as it stood in that version.
[[nodiscard]] Item load_version(Database& database, const Bank& bank, ItemIndex item, int version);

/// How many stored responses answered each version that has any. Reads the exam's whole log.
[[nodiscard]] std::map<int, std::int64_t> count_responses_by_version(Database& database, const Bank& bank,
                                                                     ItemIndex item);

/// The rows of the items that the change added, and of the others that it altered, in the bank's order.
[[nodiscard]] std::vector<RowId> items_added_by(Database& database, RowId change);
[[nodiscard]] std::vector<RowId> items_altered_by(Database& database, RowId change);

}  // namespace ogive::data
