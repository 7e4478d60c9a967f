#pragma once

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Leaves no byte of anything deleted so far in the file or its write-ahead log, as `compact` does, but in place and
/// while others write. The file does not shrink. Throws Error::unavailable if another program goes on reading an
/// earlier state. Call it outside any transaction.
void scrub(Database& database);

}  // namespace ogive::data
