#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

struct VoteSource {
  std::string name;  // Empty for votes that were imported without one.
  std::size_t items = 0;
  std::int64_t votes = 0;
};

/// By name.
[[nodiscard]] std::vector<VoteSource> load_vote_sources(Database& database, RowId exam);
/// Also those whose votes from it a change has set aside, and an undo would bring back.
[[nodiscard]] std::vector<RowId> items_with_votes_from(Database& database, RowId exam, std::string_view source);
[[nodiscard]] std::vector<std::string> vote_sources_of(Database& database, RowId item);

}  // namespace ogive::data
