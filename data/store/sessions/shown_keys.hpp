#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A question that was left blank in a mock: it has no response, but the mock's review showed its key.
struct ShownKey {
  ItemIndex item = 0;
  RowId session = 0;
  Time time = 0;
};

/// By learner, for one of them or for all of the exam's. Each list is in the order of the items.
[[nodiscard]] std::map<RowId, std::vector<ShownKey>> load_shown_keys(Database& database, const Bank& bank,
                                                                     std::optional<RowId> learner = {});

/// The items of the learner's unfinished sessions whose keys they may not see yet: all but those answered in practice.
[[nodiscard]] std::vector<ItemIndex> items_in_open_sessions(Database& database, const Bank& bank, RowId learner);

/// The items of the learner's unfinished mocks, whose answers can still be changed.
[[nodiscard]] std::vector<ItemIndex> items_in_open_mocks(Database& database, const Bank& bank, RowId learner);

}  // namespace ogive::data
