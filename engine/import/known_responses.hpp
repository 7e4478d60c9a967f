#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"

namespace ogive::engine {

/// What a file adds to one learner's history.
struct ResponseNews {
  std::vector<data::Response> added;
  /// Stored responses that had only a mark, by their place in the history, and the option that the file gives.
  std::vector<std::pair<std::size_t, data::Response>> completed;
  /// Likewise those that were stored as wrong, and the part marks that the file gives.
  std::vector<std::pair<std::size_t, data::Outcome>> part_marks;
  std::size_t unchanged = 0;
};

/// How else a stored response may have come from the same row of the same file.
enum class EarlierReading {
  same,
  part_marks_as_wrong,  // A quiz system's report, before its question had part marks.
  right_as_part_marks,  // A log without scores, before its bare item's top score rose.
};

/// A row is known if the history holds a response to the same item, at the same time or both without one, with the
/// same answer or else the same mark. Each stored response accounts for one row, so repeats are further attempts.
[[nodiscard]] ResponseNews find_news(const data::Bank& bank, std::span<const data::Response> history,
                                     std::span<const data::Response> given, EarlierReading earlier);

}  // namespace ogive::engine
