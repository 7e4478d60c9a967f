#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Its former name is remembered.
void rename_exam(Database& database, RowId exam, std::string_view name);
/// What the exam that had this name is called now. Empty if an exam has the name today, or none had it.
[[nodiscard]] std::optional<std::string> new_name_of_exam(Database& database, std::string_view former_name);

/// Fills a new exam with the bank's questions, passages and blueprint, and with its votes, forms and versions and what
/// is known of each question's origin, versions and dismissed flags. Gives the new bank, whose questions have the same
/// positions. Within a Draft of the new exam, the questions go in slices, and it is revealed for the rest.
Bank copy_bank(Database& database, const Bank& bank, RowId exam);

/// Deletes an exam and all that refers to it, in a transaction of its own. Gives the rows deleted, by table.
std::map<std::string, std::int64_t> delete_exam(Database& database, RowId exam);
[[nodiscard]] bool is_deleted_exam(Database& database, RowId exam);

}  // namespace ogive::data
