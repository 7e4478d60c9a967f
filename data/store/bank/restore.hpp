#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Puts back all that the change kept by changes/kept_values.hpp, in the database and in `bank`. Throws Error::conflict
/// where a later change has altered the same passage, the same source's votes or the same setting of the blueprint.
void restore_kept_values(Database& database, Bank& bank, RowId change);

}  // namespace ogive::data
