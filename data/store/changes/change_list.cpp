#include "ogive/data/store/changes/change_list.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// `rest` goes on from "WHERE exam_id = ?".
std::string changes_sql(std::string_view rest) {
  return fmt::format(
      "SELECT id, kind, summary, made_at, undone_at, EXISTS (SELECT 1 FROM change_records WHERE change_id = "
      "changes.id AND subject = 'copied') AS copied FROM changes WHERE exam_id = ? {}",
      rest);
}

StoredChange read_change(const Query& query) {
  StoredChange change;
  query.read(change.row, change.kind, change.summary, change.made_at, change.undone_at, change.copied);
  return change;
}

}  // namespace

std::size_t count_changes(Database& database, RowId exam) {
  return select_value<std::size_t>(database, "SELECT count(*) FROM (" + changes_sql("AND NOT copied") + ")", exam)
      .value_or(0);
}

std::vector<StoredChange> list_changes(Database& database, RowId exam, int limit, int offset) {
  std::vector<StoredChange> changes;
  Query query(database, changes_sql("AND NOT copied ORDER BY id DESC LIMIT ? OFFSET ?"), exam, limit, offset);
  while (query.next()) {
    changes.push_back(read_change(query));
  }
  return changes;
}

StoredChange require_change(Database& database, RowId exam, RowId change) {
  Query query(database, changes_sql("AND id = ?"), exam, change);
  if (!query.next()) {
    throw Error::not_found(fmt::format("this exam has no change {}", change));
  }
  return read_change(query);
}

std::optional<StoredChange> change_of_key_change(Database& database, RowId exam, RowId key_change) {
  const auto change = select_value<RowId>(database, "SELECT change_id FROM key_changes WHERE id = ?", key_change);
  return change ? std::optional(require_change(database, exam, *change)) : std::nullopt;
}

void mark_change_undone(Database& database, RowId change, Time now) {
  execute(database, "UPDATE changes SET undone_at = ? WHERE id = ?", now, change);
  execute(database, "UPDATE key_changes SET undone_at = ? WHERE change_id = ? AND undone_at IS NULL", now, change);
}

void refuse_undo(std::string_view thing, const std::optional<StoredChange>& later) {
  throw Error::conflict(
      later ? fmt::format("this cannot be undone, because a later change altered {} too. First undo change {}: {}",
                          thing, later->row, later->summary)
            : fmt::format("this cannot be undone, because a later change altered {} too", thing));
}

}  // namespace ogive::data
