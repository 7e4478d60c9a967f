#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/input/problems.hpp"

namespace ogive::engine {

/// Warns if a file added bare items, from position `size_before` on, to a bank that had real questions: it was most
/// likely meant to be about those. `advice` is a sentence on how to make it so.
void warn_of_bare_items(const data::Bank& bank, std::size_t size_before, const std::string& file,
                        std::string_view advice, data::Problems& problems);

}  // namespace ogive::engine
