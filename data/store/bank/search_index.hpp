#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/text/search_words.hpp"

// The full-text index of the banks. save_item and save_passage keep it true.

namespace ogive::data {

/// With the words of its case study, as that is stored.
void index_item(Database& database, RowId exam, RowId row, const Item& item);
/// Indexes the questions on a passage again.
void index_passage(Database& database, RowId exam, std::string_view passage);

/// What a reader sees of a text, for search_words().
[[nodiscard]] std::string searchable(const Text& text);

/// The items that hold every phrase, in the bank's order; none if there is no phrase.
[[nodiscard]] std::vector<RowId> search_items(Database& database, RowId exam, std::span<const SearchPhrase> phrases,
                                              std::size_t most = std::numeric_limits<std::int64_t>::max());

}  // namespace ogive::data
