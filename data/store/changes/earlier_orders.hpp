#pragma once

#include <map>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/option_moves.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// The orders in which a question's options stood before the changes that still stand.
struct EarlierOrders {
  std::vector<OptionMoves> to_today;  // One for each order, oldest first.
  bool by_editor = false;             // The last move was made here, so files from elsewhere may not know of it.
};

/// Only of the items whose options have moved.
[[nodiscard]] std::map<ItemIndex, EarlierOrders> load_earlier_orders(Database& database, const Bank& bank);

}  // namespace ogive::data
