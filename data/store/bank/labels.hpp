#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// What a list of questions can be narrowed by, without their texts.
struct ItemLabels {
  RowId row = 0;
  std::string domain;
  std::string status;
  std::string difficulty_label;
  std::optional<double> share_right;  // Under the active calibration.
};

/// In the bank's order.
[[nodiscard]] std::vector<ItemLabels> load_item_labels(Database& database, RowId exam);

/// Each topic's items, in the bank's order.
[[nodiscard]] std::map<std::string, std::vector<RowId>> load_items_by_topic(Database& database, RowId exam);

}  // namespace ogive::data
