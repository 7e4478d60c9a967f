#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "ogive/data/store/teaching/roster.hpp"

namespace ogive::engine {

/// A page of a list that has an entry for each learner.
template <typename Entry>
struct ClassPage {
  std::vector<Entry> entries;
  /// Empty if a filter has filled the page without having to look at everyone. More then follow.
  std::optional<std::size_t> total;
};

/// The `page` of those among `size` entries that `is_wanted`, which it reads only as far as it must. `read` gives the
/// entries in a data::RowRange.
template <typename Entry, typename Read, typename Wanted>
[[nodiscard]] ClassPage<Entry> filtered_page(std::size_t size, data::RowRange page, const Read& read,
                                             const Wanted& is_wanted) {
  constexpr std::size_t kLargestBatch = 2048;  // Only one batch's answers are in memory at once.
  ClassPage<Entry> filled;
  std::size_t found = 0;
  std::size_t next = 0;
  while (next < size && found <= page.offset + page.limit) {
    const std::size_t batch = std::min(kLargestBatch, std::max(page.limit, next));  // As large as all before it.
    for (Entry& entry : read(data::RowRange{.offset = next, .limit = batch})) {
      if (is_wanted(entry) && ++found > page.offset && filled.entries.size() < page.limit) {
        filled.entries.push_back(std::move(entry));
      }
    }
    next += batch;
  }
  if (next >= size) {
    filled.total = found;
  }
  return filled;
}

}  // namespace ogive::engine
