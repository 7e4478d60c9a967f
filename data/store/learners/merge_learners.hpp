#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

struct MovedRows {
  std::int64_t responses = 0;
  std::int64_t sessions = 0;
};

/// Hands all that is stored of `from` to `into`, deletes `from`, and leaves their id as an alias. Call it inside a
/// write transaction.
///
/// It follows the schema's foreign keys. A table that allows one row for both learners keeps that of `into`, unless
/// this function knows how to join the two.
MovedRows merge_learners(Database& database, const Bank& bank, const Learner& from, const Learner& into);

/// The ids that were merged into this learner, and the other spellings under which they have come in.
[[nodiscard]] std::vector<std::string> load_former_ids(Database& database, RowId learner);

}  // namespace ogive::data
