#include "ogive/data/store/learners/learners.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/names.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

Learner read_learner(const Query& query) {
  Learner learner;
  query.read(learner.row, learner.name, learner.group, learner.display_name, learner.guest);
  return learner;
}

}  // namespace

std::vector<Learner> load_learners(Database& database, RowId exam) {
  std::vector<Learner> learners;
  Query query(database,
              "SELECT id, name, group_name, display_name, guest FROM learners NOT INDEXED "
              "WHERE exam_id = ? AND NOT guest ORDER BY id",
              exam);
  while (query.next()) {
    learners.push_back(read_learner(query));
  }
  return learners;
}

std::optional<Learner> find_learner(Database& database, RowId exam, std::string_view name) {
  Query query(database, "SELECT id, name, group_name, display_name, guest FROM learners WHERE exam_id = ? AND name = ?",
              exam, name);
  return query.next() ? std::optional(read_learner(query)) : std::nullopt;
}

Learner require_learner(Database& database, RowId exam, std::string_view name) {
  if (std::optional<Learner> learner = find_learner(database, exam, name)) {
    return *learner;
  }
  throw Error::not_found(
      fmt::format("unknown learner \"{}\": a learner is added by sitting an exam or by importing responses", name));
}

Learner ensure_learner(Database& database, RowId exam, std::string_view name, std::string_view group) {
  std::optional<Learner> learner = find_learner(database, exam, name);
  if (!learner) {
    check_new_name("learner", name);
    return {
        .row = insert(database, "INSERT INTO learners (exam_id, name, group_name) VALUES (?, ?, ?)", exam, name, group),
        .name = std::string(name),
        .group = std::string(group)};
  }
  if (!group.empty() && group != learner->group) {
    execute(database, "UPDATE learners SET group_name = ? WHERE id = ?", group, learner->row);
    learner->group = group;
  }
  return *learner;
}

}  // namespace ogive::data
