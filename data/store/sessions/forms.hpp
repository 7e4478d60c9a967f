#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A named mock whose questions and their order never change.
struct Form {
  RowId row = 0;
  std::string name;
  Time created_at = 0;
  std::vector<ItemIndex> items;

  /// Those that a sitting asks today: all but the retired and the held.
  [[nodiscard]] std::vector<ItemIndex> active_items(const Bank& bank) const;
};

/// Oldest first.
[[nodiscard]] std::vector<Form> load_forms(Database& database, const Bank& bank);
/// Ignores case. Throws Error::not_found, suggesting the nearest name.
[[nodiscard]] Form require_form(Database& database, const Bank& bank, std::string_view name);
void save_form(Database& database, const Bank& bank, const Form& form);
void delete_form(Database& database, RowId form);

/// Open ones too.
[[nodiscard]] std::size_t count_sessions_on_form(Database& database, RowId exam, std::string_view form);
/// Each learner's first finished session on it.
[[nodiscard]] std::vector<RowId> first_sessions_on_form(Database& database, RowId exam, std::string_view form);

}  // namespace ogive::data
