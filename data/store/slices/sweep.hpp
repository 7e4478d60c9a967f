#pragma once

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Deletes in slices whatever a Draft that failed or was killed has left. Only for the holder of the LongWork.
void sweep_draft(Database& database);

/// Deletes the learner's responses that carry this change, which were never counted, and closes up the others.
void delete_drafted_responses(Database& database, RowId learner, RowId change);

}  // namespace ogive::data
