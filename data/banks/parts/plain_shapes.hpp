#pragma once

#include <optional>
#include <vector>

#include "ogive/data/records/item.hpp"

// For writers: whether an item's parts are no more than a format's short way of saying them.

namespace ogive::data {

/// Picks from the same choices, with one right choice each that earns one mark.
struct PlainPicks {
  std::vector<Text> right;   // For each part.
  std::vector<Text> others;  // The choices that are right nowhere.
};

[[nodiscard]] std::optional<PlainPicks> plain_picks(const Item& item);

}  // namespace ogive::data
