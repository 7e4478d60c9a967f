#include "ogive/data/store/listings.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

void list_rows(Query& query, std::string_view header, const RowVisitor& visit) {
  std::vector<std::string> cells = split(header, ',');
  visit(cells);
  while (query.next()) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = query.get<std::string>(static_cast<int>(column));
    }
    visit(cells);
  }
}

}  // namespace

void list_votes(Database& database, RowId exam, const RowVisitor& visit) {
  Query query(database,
              "SELECT name, iif(answer = '', 'other', answer), votes, source FROM votes JOIN items ON id = item_id "
              "WHERE exam_id = ? ORDER BY item_id, source, answer",
              exam);
  list_rows(query, "item,answer,votes,source", visit);
}

void list_outcomes(Database& database, RowId exam, const RowVisitor& visit) {
  Query query(database,
              "SELECT name, passed, strftime('%Y-%m-%dT%H:%M:%SZ', taken_at, 'unixepoch') FROM outcomes "
              "JOIN learners ON learners.id = learner_id WHERE exam_id = ? ORDER BY outcomes.id",
              exam);
  list_rows(query, "learner,passed,time", visit);
}

void list_readiness(Database& database, RowId exam, const RowVisitor& visit) {
  const std::string header =
      "learner,created_at,calibration,verdict,answers,pass_probability,expected_score,score_low,score_high,ability,"
      "ability_se";
  Query query(database,
              "SELECT " + header + " FROM readiness WHERE exam = (SELECT name FROM exams WHERE id = ?) ORDER BY id",
              exam);
  list_rows(query, header, visit);
}

}  // namespace ogive::data
