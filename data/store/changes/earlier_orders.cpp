#include "ogive/data/store/changes/earlier_orders.hpp"

#include <utility>

#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/data/store/changes/kept_json.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::map<ItemIndex, EarlierOrders> load_earlier_orders(Database& database, const Bank& bank) {
  std::map<ItemIndex, EarlierOrders> found;
  Query query(database,
              "SELECT item_id, earlier, kind = 'edit' FROM changes CROSS JOIN change_records ON change_id = id "
              "WHERE exam_id = ? AND undone_at IS NULL AND kind <> ? AND subject = 'answers' ORDER BY id",
              bank.exam(), kUndoKind);
  while (query.next()) {
    OptionMoves moves{.positions = parse_kept<decltype(OptionMoves::positions)>(query.get<std::string>(1))};
    if (!moves.changes_labels()) {
      continue;
    }
    EarlierOrders& orders = found[bank.index_of(query.get<RowId>(0))];
    for (OptionMoves& older : orders.to_today) {
      for (std::optional<std::size_t>& position : older.positions) {
        position = position && *position < moves.positions.size() ? moves.positions[*position] : std::nullopt;
      }
    }
    orders.to_today.push_back(std::move(moves));
    orders.by_editor = query.get<bool>(2);
  }
  return found;
}

}  // namespace ogive::data
