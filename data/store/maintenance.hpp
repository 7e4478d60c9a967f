#pragma once

#include <cstdint>
#include <string>

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Writes one consistent, durable copy while others go on writing, and returns its size in bytes. The copy appears
/// whole or not at all, and never replaces a file.
std::uintmax_t write_backup(Database& database, const std::string& path);

/// Rewrites the file and empties the write-ahead log, so that neither holds the bytes of anything deleted. Writers
/// wait meanwhile. Call it outside any transaction.
void compact(Database& database);

/// Gives a connection that writes all day 32 MB of cache, and keeps its means of undoing a savepoint out of files.
void favour_many_small_writes(Database& database);

}  // namespace ogive::data
