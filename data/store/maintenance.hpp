#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "ogive/data/records/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Writes one consistent, durable copy while others go on writing, and returns its size in bytes. The copy appears
/// whole or not at all, and never replaces a file.
std::uintmax_t write_backup(Database& database, const std::string& path);

/// Deletes a learner and every row that refers to them, directly or through other rows. It follows the schema's
/// foreign keys, so a new table needs only to declare its own. Returns the rows deleted from each table.
std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner);

/// Rewrites the file and empties the write-ahead log, so that neither holds the bytes of anything deleted. Writers
/// wait meanwhile. Call it outside any transaction.
void compact(Database& database);

}  // namespace ogive::data
