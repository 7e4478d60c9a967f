#pragma once

#include <string_view>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::engine {

/// Gives the items that a change altered their earlier fields, meanings and stored answers, in the database and in
/// `bank`. Throws Error::conflict where that would overwrite a later change.
void restore_items(data::Database& database, data::Bank& bank, data::RowId change);

/// What people call one of data::differing_fields, such as "case study" for "passage".
[[nodiscard]] std::string_view field_words(std::string_view field);

}  // namespace ogive::engine
