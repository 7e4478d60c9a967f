#include "ogive/data/store/sessions/exposure.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

double exposed_sessions(Database& database, RowId exam) {
  return select_value<double>(database, "SELECT sessions FROM exam_exposure WHERE exam_id = ?", exam).value_or(0.0);
}

double item_exposure(Database& database, RowId item) {
  return select_value<double>(database, "SELECT sessions FROM item_exposure WHERE item_id = ?", item).value_or(0.0);
}

std::vector<double> item_exposures(Database& database, const Bank& bank) {
  std::vector<double> counts(bank.size());
  Query query(database,
              "SELECT item_id, sessions FROM item_exposure CROSS JOIN items ON id = item_id WHERE exam_id = ?",
              bank.exam());
  while (query.next()) {
    counts[bank.index_of(query.get<RowId>(0))] = query.get<double>(1);
  }
  return counts;
}

void count_exposed_session(Database& database, RowId exam) {
  execute(database,
          "INSERT INTO exam_exposure VALUES (?, 1) ON CONFLICT (exam_id) DO UPDATE SET sessions = sessions + 1", exam);
}

void count_item_exposure(Database& database, RowId item) {
  execute(database,
          "INSERT INTO item_exposure VALUES (?, 1) ON CONFLICT (item_id) DO UPDATE SET sessions = sessions + 1", item);
}

void halve_exposure(Database& database, RowId exam) {
  execute(database, "UPDATE exam_exposure SET sessions = sessions / 2 WHERE exam_id = ?", exam);
  execute(database,
          "UPDATE item_exposure SET sessions = sessions / 2 WHERE item_id IN (SELECT id FROM items WHERE exam_id = ?)",
          exam);
}

}  // namespace ogive::data
