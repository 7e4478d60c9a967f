#pragma once

#include <cstdint>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Deletes the responses that a change stored, and returns how many they were. Each learner's others close up, and the
/// first answers and marks are as if these had never come. Reads the exam's whole log.
std::int64_t remove_responses_of(Database& database, const Bank& bank, RowId change);

}  // namespace ogive::data
