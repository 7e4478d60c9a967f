#pragma once

#include <utility>
#include <vector>

#include "ogive/data/store/teaching/roster.hpp"
#include "ogive/tools/operations/base/listing.hpp"

// For a list of learners, of which the database reads only the page.

namespace ogive::tools {

[[nodiscard]] inline data::RowRange range_of(Page page) {
  return {.offset = static_cast<std::size_t>(page.offset), .limit = static_cast<std::size_t>(page.limit)};
}

template <typename Entry>
[[nodiscard]] Listing<Entry> listing_of_range(Page page, std::vector<Entry> entries, std::size_t total) {
  const std::size_t end = range_of(page).offset + entries.size();
  return {
      .results = std::move(entries), .total = total, .next_offset = end < total ? std::optional(end) : std::nullopt};
}

}  // namespace ogive::tools
