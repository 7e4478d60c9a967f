#include "ogive/data/store/changes/kept_values.hpp"

#include <fmt/format.h>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/changes/kept_json.hpp"
#include "ogive/data/store/changes/records.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// A table whose rows about one item, and under one name, are kept and put back together.
struct KeptTable {
  std::string_view table;
  std::string_view name;     // A column, or ''.
  std::string_view columns;  // All but item_id.
};

constexpr KeptTable kKeptVotes{"votes", "source", "source, answer, votes"};
constexpr KeptTable kKeptOrigins{"item_origins", "''", "given_id, key, variant_group, status"};
constexpr KeptTable kKeptDismissals{"dismissed_flags", "flag", "flag, key, dismissed_at"};

void keep_rows(Database& database, const KeptTable& kept, RowId item, std::string_view name) {
  if (open_change(database) != 0) {
    Query rows(database,
               fmt::format("SELECT lower(?2), (SELECT json_group_array(json_array({})) FROM {} "
                           "WHERE item_id = ?1 AND {} = ?2)",
                           kept.columns, kept.table, kept.name),
               item, name);
    rows.next();
    add_change_record(database, kept.table, {item, rows.get<std::string>(0), rows.get<std::string>(1)});
  }
}

void restore_rows(Database& database, const KeptTable& kept, const ChangeRecord& record) {
  keep_rows(database, kept, record.item.value_or(0), record.name);
  std::vector<std::string> values = split(kept.columns, ',');
  for (std::size_t column = 0; column < values.size(); ++column) {
    values[column] = fmt::format("json_extract(value, '$[{}]')", column);
  }
  execute(database, fmt::format("DELETE FROM {} WHERE item_id = ? AND {} = ?", kept.table, kept.name), record.item,
          record.name);
  execute(database,
          fmt::format("INSERT INTO {} (item_id, {}) SELECT ?, {} FROM json_each(?)", kept.table, kept.columns,
                      join(values, ", ")),
          record.item, record.earlier);
}

void restore_kept_votes(Database& database, const Bank& bank, RowId change) {
  for (const ChangeRecord& record : load_change_records(database, change, kKeptVotes.table)) {
    std::optional<StoredChange> later = later_change_to(database, change, kKeptVotes.table, record.item, record.name);
    if (!later && record.earlier != "[]") {  // The kept votes are in the letters, and about the meaning, of their day.
      later = later_change_to_answers(database, change, record.item.value_or(0));
    }
    if (later) {
      refuse_undo(fmt::format("the votes of question \"{}\"", bank[bank.index_of(record.item.value_or(0))].id), later);
    }
    restore_rows(database, kKeptVotes, record);
    mark_evidence_changed(database, bank.exam());
  }
}

}  // namespace

void keep_passage(Database& database, const Bank& bank, const std::string& id) {
  if (open_change(database) != 0) {
    const auto stored = bank.passages.find(id);
    add_change_record(
        database, "passage",
        {.name = id, .earlier = stored == bank.passages.end() ? "null" : kept_text(kept_json(stored->second))});
  }
}

void keep_blueprint(Database& database, const Blueprint& stored) {
  add_change_record(database, "blueprint", {.earlier = kept_text(kept_json(stored))});
}

void keep_votes(Database& database, RowId item, std::string_view source) {
  keep_rows(database, kKeptVotes, item, source);
}

void keep_origin(Database& database, RowId item) { keep_rows(database, kKeptOrigins, item, ""); }

void keep_dismissals(Database& database, RowId item, std::string_view flag) {
  keep_rows(database, kKeptDismissals, item, flag);
}

void restore_kept_rows(Database& database, const Bank& bank, RowId change) {
  restore_kept_votes(database, bank, change);
  // Of these the latest word stands, and nothing is lost by that.
  for (const KeptTable& kept : {kKeptOrigins, kKeptDismissals}) {
    for (const ChangeRecord& record : load_change_records(database, change, kept.table)) {
      if (!later_change_to(database, change, kept.table, record.item, record.name)) {
        restore_rows(database, kept, record);
      }
    }
  }
}

}  // namespace ogive::data
