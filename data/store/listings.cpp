#include "ogive/data/store/listings.hpp"

#include <fmt/format.h>

#include "ogive/data/store/query.hpp"

namespace ogive::data {

void list_votes(Database& database, RowId exam, const RowVisitor& visit) {
  std::vector<std::string> cells = split("item,answer,votes,source", ',');
  visit(cells);
  Query query(database,
              "SELECT name, iif(answer = '', 'other', answer), votes, source FROM votes JOIN items ON id = item_id "
              "WHERE exam_id = ? ORDER BY item_id, source, answer",
              exam);
  while (query.next()) {
    query.read(cells[0], cells[1], cells[2], cells[3]);
    visit(cells);
  }
}

void list_outcomes(Database& database, RowId exam, const RowVisitor& visit) {
  std::vector<std::string> cells = split("learner,passed,time,prior_forecast", ',');
  const bool any_self_reported = select_value<int>(database,
                                                   "SELECT 1 FROM outcomes JOIN learners ON learners.id = learner_id "
                                                   "WHERE exam_id = ? AND self_reported AND NOT guest",
                                                   exam)
                                     .has_value();
  if (any_self_reported) {
    cells.emplace_back("self_reported");
  }
  visit(cells);
  Query query(database,
              "SELECT name, passed, strftime('%Y-%m-%dT%H:%M:%SZ', taken_at, 'unixepoch'), prior_forecast, "
              "self_reported FROM outcomes JOIN learners ON learners.id = learner_id "
              "WHERE exam_id = ? AND NOT guest ORDER BY outcomes.id",
              exam);
  while (query.next()) {
    std::optional<double> forecast;  // SQLite's own text for it would lose the last digits.
    query.read(cells[0], cells[1], cells[2], forecast);
    cells[3] = forecast ? fmt::to_string(*forecast) : "";
    if (any_self_reported) {
      cells[4] = query.get<std::string>(4);
    }
    visit(cells);
  }
}

}  // namespace ogive::data
