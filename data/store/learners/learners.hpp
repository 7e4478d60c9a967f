#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// In the order they were first seen. Guests are left out.
[[nodiscard]] std::vector<Learner> load_learners(Database& database, RowId exam);

[[nodiscard]] std::optional<Learner> find_learner(Database& database, RowId exam, std::string_view name);

/// Throws Error::not_found for an unknown learner.
[[nodiscard]] Learner require_learner(Database& database, RowId exam, std::string_view name);

/// Finds or adds the learner. A `group` that is not empty replaces the stored one.
Learner ensure_learner(Database& database, RowId exam, std::string_view name, std::string_view group = {});

}  // namespace ogive::data
