#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// In the order they were first seen. Guests are left out.
[[nodiscard]] std::vector<Learner> load_learners(Database& database, RowId exam);

/// Of a row that exists.
[[nodiscard]] Learner load_learner(Database& database, RowId learner);

/// The learner with this id. Failing that, the one into whom its learner was merged, or whose id is another spelling
/// of it.
[[nodiscard]] std::optional<Learner> find_learner(Database& database, RowId exam, std::string_view name);

/// False for one whom only an unfinished import has added.
[[nodiscard]] bool is_shown(Database& database, RowId learner);

/// Throws Error::not_found for an unknown learner.
[[nodiscard]] Learner require_learner(Database& database, RowId exam, std::string_view name);

/// Finds or adds the learner. A `group` that is not empty replaces the stored one.
Learner ensure_learner(Database& database, RowId exam, std::string_view name, std::string_view group = {});

/// Stores the name that they are shown by, and their group.
void update_learner(Database& database, RowId exam, const Learner& learner);

}  // namespace ogive::data
