#include "ogive/data/store/teaching/assignments.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<Assignment> load_assignments(Database& database, RowId exam) {
  std::vector<Assignment> assignments;
  Query query(database,
              "SELECT assignments.id, name, group_name, due_date, late_from, set_at FROM assignments "
              "JOIN forms ON forms.id = form_id WHERE exam_id = ? ORDER BY late_from, assignments.id",
              exam);
  while (query.next()) {
    Assignment& one = assignments.emplace_back();
    query.read(one.row, one.form, one.group, one.due_date, one.late_from, one.set_at);
  }
  return assignments;
}

RowId save_assignment(Database& database, RowId form, const Assignment& assignment) {
  const std::optional<RowId> known = select_value<RowId>(
      database, "SELECT id FROM assignments WHERE form_id = ? AND group_name = ?", form, assignment.group);
  if (known) {
    execute(database, "UPDATE assignments SET due_date = ?, late_from = ? WHERE id = ?", assignment.due_date,
            assignment.late_from, *known);
    return *known;
  }
  return insert(database,
                "INSERT INTO assignments (form_id, group_name, due_date, late_from, set_at) VALUES (?, ?, ?, ?, ?)",
                form, assignment.group, assignment.due_date, assignment.late_from, assignment.set_at);
}

void delete_assignment(Database& database, RowId assignment) {
  execute(database, "DELETE FROM assignments WHERE id = ?", assignment);
}

std::optional<RowId> first_sitting_of(Database& database, RowId learner, std::string_view form) {
  return select_value<RowId>(database,
                             "SELECT id FROM sessions WHERE learner_id = ? AND form = ? AND NOT discarded "
                             "ORDER BY finished_at IS NULL, id",
                             learner, form);
}

}  // namespace ogive::data
