#include "ogive/data/store/exams.hpp"

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<std::string> exam_names(Database& database) {
  std::vector<std::string> names;
  for (Query query(database, "SELECT name FROM exams WHERE name <> ? ORDER BY id", kHiddenExamName); query.next();) {
    query.read(names.emplace_back());
  }
  return names;
}

std::optional<RowId> find_exam(Database& database, std::string_view name) {
  return select_value<RowId>(database, "SELECT id FROM exams WHERE name = ? AND name <> ?", name, kHiddenExamName);
}

RowId create_exam(Database& database, std::string_view name) {
  return insert(database,
                "INSERT INTO exams (id, name) "
                "SELECT 1 + coalesce(max(id), 0), ? FROM (SELECT id FROM exams UNION ALL SELECT id FROM deleted_exams)",
                name);
}

ExamState load_exam_state(Database& database, RowId exam) {
  Query query(database, "SELECT active_calibration, bank_revision, evidence_revision FROM exams WHERE id = ?", exam);
  if (!query.next()) {
    throw Error::not_found("this exam has been deleted");
  }
  ExamState state;
  query.read(state.active_calibration, state.bank_revision, state.evidence_revision);
  return state;
}

void mark_bank_changed(Database& database, RowId exam) {
  execute(database, "UPDATE exams SET bank_revision = random() WHERE id = ?", exam);
}

void mark_evidence_changed(Database& database, RowId exam, std::size_t changes) {
  execute(database, "UPDATE exams SET evidence_revision = evidence_revision + ? WHERE id = ?", changes, exam);
}

}  // namespace ogive::data
