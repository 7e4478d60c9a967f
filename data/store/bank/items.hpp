#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

[[nodiscard]] Bank load_bank(Database& database, RowId exam);

/// Stores a new item, or overwrites the one with its id, in the database and in `bank`. Its history stays.
ItemIndex save_item(Database& database, Bank& bank, Item item);

/// The same for a passage.
void save_passage(Database& database, Bank& bank, const Passage& passage);

void save_blueprint(Database& database, RowId exam, const Blueprint& blueprint);

}  // namespace ogive::data
