#pragma once

#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Each item's votes, summed over sources, by ItemIndex.
[[nodiscard]] std::vector<Tally> load_tallies(Database& database, const Bank& bank);

/// One source's votes on one item.
[[nodiscard]] Tally load_tally(Database& database, const Bank& bank, ItemIndex item, std::string_view source);

/// Replaces what this source said about this item.
void save_tally(Database& database, const Bank& bank, ItemIndex item, std::string_view source, const Tally& tally);

/// From every source. Returns whether there were any.
bool delete_votes(Database& database, const Bank& bank, ItemIndex item);

}  // namespace ogive::data
