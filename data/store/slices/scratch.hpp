#pragma once

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Whether others may be writing to the database, and this connection is free to let them: it is a file, and no
/// transaction is open.
[[nodiscard]] bool can_give_way(Database& database);

/// Where to open a database that is to hold a passing copy of `source`: in memory, or if that is large, kScratchPath.
[[nodiscard]] const char* scratch_path_for(Database& source);

/// Replaces all that `scratch` holds. It needs no write lock on `source`. False if there is no room for the copy.
[[nodiscard]] bool copy_to_scratch(Database& source, Database& scratch);

}  // namespace ogive::data
