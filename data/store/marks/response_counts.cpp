#include "ogive/data/store/marks/response_counts.hpp"

#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void add_response_count(Database& database, RowId item, ResponseCount added) {
  execute(database,
          "INSERT INTO response_counts (item_id, responses, superseded) VALUES (?1, ?2, ?3) "
          "ON CONFLICT DO UPDATE SET responses = responses + ?2, superseded = superseded + ?3",
          item, added.responses, added.superseded);
}

void count_responses_of(Database& database, RowId learner, int times) {
  execute(database,
          "INSERT INTO response_counts (item_id, responses, superseded) "
          "SELECT item_id, ?2 * count(*), ?2 * count(superseded_outcome) FROM shown_responses "
          "WHERE learner_id = (SELECT id FROM learners WHERE id = ?1 AND NOT guest) GROUP BY item_id "
          "ON CONFLICT DO UPDATE SET responses = responses + excluded.responses, "
          "superseded = superseded + excluded.superseded",
          learner, times);
}

void recount_responses(Database& database, RowId exam, std::span<const RowId> items) {
  const std::string rows = rows_json(items);
  execute(database, "DELETE FROM response_counts WHERE item_id IN (SELECT value FROM json_each(?))", rows);
  execute(database,
          "INSERT INTO response_counts (item_id, responses, superseded) "
          "SELECT item_id, count(*), count(superseded_outcome) FROM shown_responses "
          "WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ? AND NOT guest) "
          "AND item_id IN (SELECT value FROM json_each(?)) GROUP BY item_id",
          exam, rows);
}

std::vector<std::int64_t> count_responses(Database& database, const Bank& bank) {
  std::vector<std::int64_t> counts(bank.size());
  Query query(database,
              "SELECT item_id, responses - superseded FROM response_counts "
              "WHERE item_id IN (SELECT value FROM json_each(?))",
              rows_json(bank));
  while (query.next()) {
    counts[bank.index_of(query.get<RowId>(0))] = query.get<std::int64_t>(1);
  }
  return counts;
}

}  // namespace ogive::data
