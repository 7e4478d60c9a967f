#include "ogive/data/store/slices/scratch.hpp"

#include <sqlite3.h>

#include "ogive/data/store/query.hpp"
#include "ogive/data/store/schema.hpp"

namespace ogive::data {

bool can_give_way(Database& database) {
  Connection& connection = database.connection();
  return connection.transaction_depth == 0 && *sqlite3_db_filename(connection.sqlite.getHandle(), "main") != '\0';
}

// The system writes a temporary file out when it likes and all at once, and others' commits then queue behind it.
const char* scratch_path_for(Database& source) {
  constexpr std::int64_t kMostInMemory = std::int64_t{256} << 20U;
  const auto pragma = [&](const char* sql) { return select_value<std::int64_t>(source, sql).value_or(0); };
  return pragma("PRAGMA page_count") * pragma("PRAGMA page_size") <= kMostInMemory ? ":memory:" : kScratchPath;
}

bool copy_to_scratch(Database& source, Database& scratch) {
  sqlite3_backup* const copy = sqlite3_backup_init(scratch.connection().sqlite.getHandle(), "main",
                                                   source.connection().sqlite.getHandle(), "main");
  const bool is_whole = copy != nullptr && sqlite3_backup_step(copy, -1) == SQLITE_DONE;
  return sqlite3_backup_finish(copy) == SQLITE_OK && is_whole;
}

}  // namespace ogive::data
