#pragma once

#include <cstddef>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// For a bare item that is about to get a finer scale, on which each of its marks is `factor` new ones.
void multiply_part_marks(Database& database, const Bank& bank, ItemIndex item, int factor);

/// Gives part marks to a response that was stored as wrong, named by its place in load_stored_responses.
void award_part_marks(Database& database, const Bank& bank, RowId learner, std::size_t place, Outcome outcome);

}  // namespace ogive::data
