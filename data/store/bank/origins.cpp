#include "ogive/data/store/bank/origins.hpp"

#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<std::optional<ItemOrigin>> load_origins(Database& database, const Bank& bank) {
  std::vector<std::optional<ItemOrigin>> origins(bank.size());
  Query query(database,
              "SELECT item_id, given_id, key, variant_group, status FROM item_origins "
              "WHERE item_id IN (SELECT id FROM items WHERE exam_id = ?)",
              bank.exam());
  while (query.next()) {
    RowId row = 0;
    ItemOrigin origin;
    query.read(row, origin.given_id, origin.key, origin.variant_group, origin.status);
    origins[bank.index_of(row)] = std::move(origin);
  }
  return origins;
}

void save_origin(Database& database, const Bank& bank, ItemIndex item, const ItemOrigin& origin) {
  keep_origin(database, bank.row_of(item));
  execute(database, "REPLACE INTO item_origins (item_id, given_id, key, variant_group, status) VALUES (?, ?, ?, ?, ?)",
          bank.row_of(item), origin.given_id, origin.key, origin.variant_group, origin.status);
}

}  // namespace ogive::data
