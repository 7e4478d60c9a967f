#pragma once

#include <span>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Its texts hold references in place of pictures: see pictures.hpp.
[[nodiscard]] Bank load_bank(Database& database, RowId exam);
/// A bank of only these items and their passages, in their usual order. Its indices are its own, so it suits the
/// functions for single items, and load_calibration and load_tallies, but not sessions or histories.
[[nodiscard]] Bank load_bank(Database& database, RowId exam, std::span<const RowId> rows);

/// Stores a new item, or overwrites the one with its id, in the database and in `bank`. Its history stays.
ItemIndex save_item(Database& database, Bank& bank, Item item);

/// The same for a passage.
void save_passage(Database& database, Bank& bank, Passage passage);

[[nodiscard]] Blueprint load_blueprint(Database& database, RowId exam);
void save_blueprint(Database& database, RowId exam, const Blueprint& blueprint);

}  // namespace ogive::data
