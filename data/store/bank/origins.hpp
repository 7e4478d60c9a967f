#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// What the file that a question came from said, of the things that the owner can change afterwards.
struct ItemOrigin {
  std::string given_id;  // Empty if the file gave none; not the item's id if that one was taken.
  Choice key;
  std::string variant_group;
  std::string status = "active";

  friend bool operator==(const ItemOrigin&, const ItemOrigin&) = default;
};

/// By ItemIndex; empty for an item that did not come from a file of questions.
[[nodiscard]] std::vector<std::optional<ItemOrigin>> load_origins(Database& database, const Bank& bank);

void save_origin(Database& database, const Bank& bank, ItemIndex item, const ItemOrigin& origin);

}  // namespace ogive::data
