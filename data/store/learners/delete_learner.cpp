#include "ogive/data/store/learners/delete_learner.hpp"

#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

struct ForeignKey {
  std::string table;
  std::string columns;
  std::string parent_columns;
};

std::vector<ForeignKey> foreign_keys_to(Database& database, const std::string& parent) {
  std::vector<ForeignKey> keys;
  Query query(database,
              "SELECT child.name, group_concat(link.\"from\"), group_concat(coalesce(link.\"to\", "
              "  (SELECT name FROM pragma_table_info(?1) WHERE pk = link.seq + 1))) "
              "FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS link "
              "WHERE child.type = 'table' AND link.\"table\" = ?1 AND child.name <> ?1 GROUP BY child.name, link.id",
              parent);
  while (query.next()) {
    ForeignKey& key = keys.emplace_back();
    query.read(key.table, key.columns, key.parent_columns);
  }
  return keys;
}

/// `condition` picks rows of `table`, and has the learner's row as its one parameter.
void delete_with_dependents(Database& database, const std::string& table, const std::string& condition, RowId learner,
                            std::map<std::string, std::int64_t>& deleted) {
  for (const ForeignKey& key : foreign_keys_to(database, table)) {
    delete_with_dependents(
        database, key.table,
        fmt::format("({}) IN (SELECT {} FROM \"{}\" WHERE {})", key.columns, key.parent_columns, table, condition),
        learner, deleted);
  }
  deleted[table] += execute(database, fmt::format("DELETE FROM \"{}\" WHERE {}", table, condition), learner);
}

}  // namespace

std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner) {
  std::map<std::string, std::int64_t> deleted;
  count_first_answers_of(database, learner, -1);
  delete_with_dependents(database, "learners", "id = ?", learner, deleted);
  return deleted;
}

}  // namespace ogive::data
