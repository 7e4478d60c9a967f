#include "ogive/data/store/sessions/shown_keys.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

std::vector<ItemIndex> unfinished_session_items(Database& database, const Bank& bank, RowId learner,
                                                const std::string& condition) {
  std::vector<ItemIndex> items;
  Query query(database,
              "SELECT item_id FROM sessions CROSS JOIN session_items ON session_id = sessions.id "
              "WHERE learner_id = ? AND finished_at IS NULL AND (" +
                  condition + ")",
              learner);
  while (query.next()) {
    items.push_back(bank.index_of(query.get<RowId>(0)));
  }
  return items;
}

}  // namespace

std::map<RowId, std::vector<ShownKey>> load_shown_keys(Database& database, const Bank& bank,
                                                       std::optional<RowId> learner) {
  std::map<RowId, std::vector<ShownKey>> keys;
  Query query(database,
              "SELECT learner_id, item_id, sessions.id, finished_at FROM sessions "
              "CROSS JOIN learners ON learners.id = learner_id CROSS JOIN session_items ON session_id = sessions.id "
              "WHERE learner_id BETWEEN ? AND ? AND exam_id = ? AND mode = 'mock' AND finished_at IS NOT NULL "
              "AND correct IS NULL",
              learner.value_or(0), learner.value_or(std::numeric_limits<RowId>::max()), bank.exam());
  while (query.next()) {
    keys[query.get<RowId>(0)].push_back(
        {.item = bank.index_of(query.get<RowId>(1)), .session = query.get<RowId>(2), .time = query.get<Time>(3)});
  }
  for (auto& [row, shown] : keys) {
    std::ranges::sort(shown, {}, &ShownKey::item);
  }
  return keys;
}

std::vector<ItemIndex> items_in_open_sessions(Database& database, const Bank& bank, RowId learner) {
  return unfinished_session_items(database, bank, learner, "mode <> 'practice' OR correct IS NULL");
}

std::vector<ItemIndex> items_in_open_mocks(Database& database, const Bank& bank, RowId learner) {
  return unfinished_session_items(database, bank, learner, "mode = 'mock'");
}

}  // namespace ogive::data
