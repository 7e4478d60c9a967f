#pragma once

#include <map>
#include <optional>
#include <string>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// Pictures are stored apart from the texts, so a loaded bank holds only references to them. They are put back into a
// text once it is settled that the reader may see it, and there is no other way to reach one.

namespace ogive::data {

/// Stores the pictures for the exam, and leaves references in their place.
void store_pictures(Database& database, RowId exam, Text& text);
void store_pictures(Database& database, RowId exam, Item& item);

/// For a source that the owner wrote. A learner's words must never pass through it.
void add_pictures(Database& database, std::string& source);

[[nodiscard]] Text with_pictures(Database& database, Text text);
[[nodiscard]] Item with_pictures(Database& database, Item item);
[[nodiscard]] std::optional<Passage> with_pictures(Database& database, std::optional<Passage> passage);
[[nodiscard]] std::map<std::string, Passage> with_pictures(Database& database, std::map<std::string, Passage> passages);
/// For exports and reports of the whole bank.
[[nodiscard]] Bank with_pictures(Database& database, Bank bank);

}  // namespace ogive::data
