#pragma once

#include <string>
#include <string_view>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// What a change keeps besides items and answers. The store calls each keep_ function before it overwrites that thing;
// outside a change they do nothing.

namespace ogive::data {

void keep_passage(Database& database, const Bank& bank, const std::string& id);
void keep_blueprint(Database& database, const Blueprint& stored);
void keep_votes(Database& database, RowId item, std::string_view source);
void keep_origin(Database& database, RowId item);
void keep_dismissals(Database& database, RowId item, std::string_view flag);

/// Puts back the votes, origins and dismissals that the change kept. Throws Error::conflict where a later change has
/// altered the same source's votes.
void restore_kept_rows(Database& database, const Bank& bank, RowId change);

}  // namespace ogive::data
