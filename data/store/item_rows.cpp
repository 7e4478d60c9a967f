#include "ogive/data/store/item_rows.hpp"

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<RowId> item_rows(Database& database, RowId exam, std::size_t offset, std::size_t limit) {
  return select_rows(database, "SELECT id FROM items WHERE exam_id = ? ORDER BY id LIMIT ? OFFSET ?", exam, limit,
                     offset);
}

RowId require_item_row(Database& database, RowId exam, std::string_view id) {
  if (const auto row = select_value<RowId>(database, "SELECT id FROM items WHERE exam_id = ? AND name = ?", exam, id)) {
    return *row;
  }
  std::vector<std::string> ids;
  for (Query query(database, "SELECT name FROM items WHERE exam_id = ? ORDER BY id", exam); query.next();) {
    query.read(ids.emplace_back());
  }
  throw Error::not_found(fmt::format("this exam has no question \"{}\"{}", id, suggest(id, ids)));
}

std::vector<RowId> met_item_rows(Database& database, RowId exam) {
  return select_rows(
      database,
      "SELECT item_id FROM shown_responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?1) "
      "UNION SELECT item_id FROM sessions CROSS JOIN learners ON learners.id = learner_id "
      "CROSS JOIN session_items ON session_id = sessions.id WHERE exam_id = ?1 AND mode = 'mock'",
      exam);
}

std::string rows_json(std::span<const RowId> rows) { return fmt::format("[{}]", fmt::join(rows, ",")); }

std::string rows_json(const Bank& bank) {
  std::vector<RowId> rows(bank.size());
  for (ItemIndex item = 0; item < rows.size(); ++item) {
    rows[item] = bank.row_of(item);
  }
  return rows_json(rows);
}

}  // namespace ogive::data
