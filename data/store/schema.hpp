#pragma once

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Like ":memory:", but what does not fit SQLite's cache goes to a temporary file that has no name.
inline constexpr const char* kScratchPath = ":scratch:";

/// The database format that this version writes, kept in SQLite's user_version.
inline constexpr int kFormatVersion = 4;

/// The file's format, or 0 for an empty file. Throws for a file that is not ours or is newer; only reads.
[[nodiscard]] int checked_format_version(Database& database);

/// Brings the file up to kFormatVersion in one transaction.
void migrate(Database& database);

/// The step of that which SQL cannot take: it moves the pictures out of the texts and indexes the words. It is defined
/// in bank/older_banks.cpp, beside the code that reads questions.
void bring_banks_to_format_4(Database& database);

}  // namespace ogive::data
