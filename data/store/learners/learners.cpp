#include "ogive/data/store/learners/learners.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/draft_touches.hpp"
#include "ogive/data/store/imports/imported_rows.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/names.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

Learner read_learner(const Query& query) {
  Learner learner;
  query.read(learner.row, learner.name, learner.group, learner.display_name, learner.guest);
  return learner;
}

void index_words_of(Database& database, RowId exam, RowId learner, std::string_view name) {
  for (const std::string& word : words_of_name(name)) {
    execute(database, "INSERT OR IGNORE INTO learner_words (learner_id, word, exam_id) VALUES (?, ?, ?)", learner, word,
            exam);
  }
}

Learner insert_learner(Database& database, RowId exam, std::string name, std::string_view group) {
  check_new_name("learner", name);
  const RowId row =
      insert(database, "INSERT INTO learners (exam_id, name, group_name, name_key) VALUES (?, ?2, ?, nullif(?, ?2))",
             exam, name, group, key_of_name(name));
  index_words_of(database, exam, row, name);
  note_imported_learner(database, row, std::nullopt, group);
  return {.row = row, .name = std::move(name), .group = std::string(group)};
}

/// It finds a draft's hidden learners too.
std::optional<RowId> row_by_other_spelling(Database& database, RowId exam, std::string_view name) {
  return select_value<RowId>(
      database,
      "SELECT coalesce((SELECT learner_id FROM learner_aliases WHERE exam_id = ?1 AND name = ?2), "
      "(SELECT id FROM learners WHERE exam_id = ?1 AND name = ?3), "
      "(SELECT id FROM learners WHERE exam_id = ?1 AND name_key = ?3), "
      "(SELECT learner_id FROM learner_aliases INDEXED BY learner_aliases_by_key "
      "WHERE exam_id = ?1 AND name_key = ?3))",
      exam, name, key_of_name(name));
}

/// One who is in an import that is under way may turn up before it ends. They are then there, with nothing of it.
std::optional<Learner> take_from_draft(Database& database, RowId exam, std::string_view name) {
  const bool is_drafting = select_value<int>(database, "SELECT 1 FROM drafts WHERE hidden").has_value();
  const std::optional<RowId> row = is_drafting ? row_by_other_spelling(database, exam, name) : std::nullopt;
  if (!row) {
    return std::nullopt;
  }
  execute(database, "UPDATE learners SET draft = NULL, group_name = '' WHERE id = ?", *row);
  tell_draft_of(database, *row);
  return load_learner(database, *row);
}

}  // namespace

std::vector<Learner> load_learners(Database& database, RowId exam) {
  std::vector<Learner> learners;
  Query query(database,
              "SELECT id, name, group_name, display_name, guest FROM shown_learners "
              "WHERE exam_id = ? AND NOT guest ORDER BY id",
              exam);
  while (query.next()) {
    learners.push_back(read_learner(query));
  }
  return learners;
}

Learner load_learner(Database& database, RowId learner) {
  Query query(database, "SELECT id, name, group_name, display_name, guest FROM learners WHERE id = ?", learner);
  query.next();
  return read_learner(query);
}

std::optional<Learner> find_learner(Database& database, RowId exam, std::string_view name) {
  if (Query query(database,
                  "SELECT id, name, group_name, display_name, guest FROM shown_learners WHERE exam_id = ? AND name = ?",
                  exam, name);
      query.next()) {
    return read_learner(query);
  }
  const std::optional<RowId> row = row_by_other_spelling(database, exam, name);
  return row && is_shown(database, *row) ? std::optional(load_learner(database, *row)) : std::nullopt;
}

bool is_shown(Database& database, RowId learner) {
  return select_value<int>(database, "SELECT 1 FROM shown_learners WHERE id = ?", learner).has_value();
}

Learner require_learner(Database& database, RowId exam, std::string_view name) {
  if (std::optional<Learner> learner = find_learner(database, exam, name)) {
    return *learner;
  }
  throw Error::not_found(
      fmt::format("unknown learner \"{}\": a learner is added by sitting an exam or by importing responses", name));
}

Learner ensure_learner(Database& database, RowId exam, std::string_view name, std::string_view group) {
  std::optional<Learner> found = find_learner(database, exam, name);
  if (!found) {
    check_new_name("learner", name);
    found = take_from_draft(database, exam, name);
  }
  Learner learner = found ? std::move(*found) : insert_learner(database, exam, tidy_name(name), group);
  if (learner.name != name) {  // The learner's token then reaches them under this spelling too.
    execute(database, "INSERT OR IGNORE INTO learner_aliases (exam_id, name, name_key, learner_id) VALUES (?, ?, ?, ?)",
            exam, name, key_of_name(name), learner.row);
  }
  if (!group.empty() && group != learner.group) {
    note_imported_learner(database, learner.row, learner.group, group);
    execute(database, "UPDATE learners SET group_name = ? WHERE id = ?", group, learner.row);
    learner.group = group;
  }
  return learner;
}

void update_learner(Database& database, RowId exam, const Learner& learner) {
  execute(database, "UPDATE learners SET display_name = iif(?1 = name, '', ?1), group_name = ? WHERE id = ?",
          learner.display_name, learner.group, learner.row);
  execute(database, "DELETE FROM learner_words WHERE learner_id = ?", learner.row);
  index_words_of(database, exam, learner.row, learner.name + " " + learner.display_name);
}

}  // namespace ogive::data
