#pragma once

#include <cstdint>

#include "ogive/data/store/database.hpp"

// SQLite uses its write-ahead log again from the start, but does not give the file's space back while it is open.

namespace ogive::data {

/// In bytes, and 0 if there is none.
[[nodiscard]] std::uintmax_t log_size(Database& database);

/// Empties a log of more than a few megabytes, unless somebody is using it just now. It neither waits nor throws. Call
/// it outside any transaction.
void shrink_log(Database& database);

/// The same, if this connection has itself written that much since the last call.
void shrink_log_after_large_write(Database& database);

/// Changes whenever another connection commits.
[[nodiscard]] std::int64_t others_commit_mark(Database& database);

}  // namespace ogive::data
