#pragma once

#include <optional>
#include <string_view>

#include "ogive/data/records/item.hpp"

// The owner's edits to what a typed part accepts. Parts count from 1. Both throw data::Error for a part or an answer
// that does not fit the question, and leave alone an item that is already so.

namespace ogive::engine {

void add_accepted(data::Item& item, std::optional<int> part, std::string_view answer, double tolerance);
void remove_accepted(data::Item& item, std::optional<int> part, std::string_view answer);

}  // namespace ogive::engine
