#include "ogive/data/store/slices/sweep.hpp"

#include <string>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/slices/slices.hpp"

namespace ogive::data {
namespace {

/// Deletes a hidden row with those that describe it, which are in the tables that have an index for finding them.
/// Nothing else can refer to a row that nobody has seen.
class HiddenRowDeleter {
 public:
  HiddenRowDeleter(Database& database, const std::string& table) : database_(database), root_(table) {
    add_statements(table, "id = ?1");
  }

  void operator()(RowId row) const {
    for (const std::string& sql : statements_) {
      execute(database_, sql, row);
    }
  }

 private:
  [[nodiscard]] bool is_indexed(const ForeignKey& key) const {
    return select_value<int>(database_,
                             "SELECT 1 FROM pragma_table_info(?1) WHERE pk = 1 AND name = ?2 UNION ALL "
                             "SELECT 1 FROM pragma_index_list(?1) AS list, pragma_index_info(list.name) AS part "
                             "WHERE part.seqno = 0 AND part.name = ?2",
                             key.table, split(key.columns, ',').front())
        .has_value();
  }

  void add_statements(const std::string& table, const std::string& condition) {
    for (const ForeignKey& key : foreign_keys_to(database_, table)) {
      if (key.table != root_ && is_indexed(key)) {
        add_statements(key.table, fmt::format("({}) IN (SELECT {} FROM \"{}\" WHERE {})", key.columns,
                                              key.parent_columns, table, condition));
      }
    }
    statements_.push_back(fmt::format("DELETE FROM \"{}\" WHERE {}", table, condition));
  }

  Database& database_;
  std::string root_;
  std::vector<std::string> statements_;
};

}  // namespace

void delete_drafted_responses(Database& database, RowId learner, RowId change) {
  execute(database,
          "UPDATE outcomes SET responses_before = responses_before - (SELECT count(*) FROM responses "
          "WHERE learner_id = ?1 AND change_id = ?2 AND position <= responses_before) WHERE learner_id = ?1",
          learner, change);
  if (execute(database, "DELETE FROM responses WHERE learner_id = ? AND change_id = ?", learner, change) == 0) {
    return;
  }
  for (RowId place = 0; const RowId position : select_rows(
                            database, "SELECT position FROM responses WHERE learner_id = ? ORDER BY 1", learner)) {
    if (++place != position) {
      execute(database, "UPDATE responses SET position = ? WHERE learner_id = ? AND position = ?", place, learner,
              position);
    }
  }
}

void sweep_draft(Database& database) {
  RowId change = 0;
  RowId exam = 0;
  RowId holder = 0;
  if (Query query(database, "SELECT change, exam, holder FROM drafts"); query.next()) {
    query.read(change, exam, holder);
  } else {
    return;
  }
  const UncheckedForeignKeys unchecked(database);
  const HiddenRowDeleter delete_learner(database, "learners");
  const HiddenRowDeleter delete_item(database, "items");
  const HiddenRowDeleter delete_exam(database, "exams");
  Slices slices(database);
  for (const RowId learner : select_rows(database, "SELECT id FROM learners WHERE exam_id = ?", exam)) {
    slices.hold();
    if (select_value<int>(database, "SELECT 1 FROM learners WHERE id = ? AND draft = ?", learner, change)) {
      delete_learner(learner);
    } else {
      delete_drafted_responses(database, learner, change);
    }
    slices.pause_if_due();
  }
  // A merge may have moved hidden responses to a learner who had been swept already.
  slices.hold();
  for (const RowId learner : select_rows(database, "SELECT id FROM draft_touches")) {
    delete_drafted_responses(database, learner, change);
  }
  slices.release();
  for (const RowId item : select_rows(database, "SELECT id FROM items WHERE exam_id = ?", holder)) {
    slices.hold();
    delete_item(item);
    slices.pause_if_due();
  }
  do {
    slices.pause_if_due();
    slices.hold();
  } while (execute(database,
                   "DELETE FROM exam_pictures WHERE exam_id = ?1 "
                   "AND hash = (SELECT min(hash) FROM exam_pictures WHERE exam_id = ?1)",
                   holder) > 0);
  delete_exam(holder);
  execute(database, "DELETE FROM drafts");
  slices.release();
}

}  // namespace ogive::data
