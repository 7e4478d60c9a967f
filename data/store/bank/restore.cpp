#include "ogive/data/store/bank/restore.hpp"

#include <fmt/core.h>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/search_index.hpp"
#include "ogive/data/store/changes/kept_json.hpp"
#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/changes/records.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// Whether a later change has put a question under the passage, which then still needs its text.
bool passage_was_taken_up(Database& database, RowId exam, RowId change, const std::string& id) {
  return select_value<RowId>(database,
                             "SELECT item_id FROM changes CROSS JOIN item_versions ON change_id = changes.id "
                             "CROSS JOIN items ON items.id = item_id WHERE changes.exam_id = ? AND changes.id > ? "
                             "AND undone_at IS NULL AND changes.kind <> ? AND passage = ? "
                             "AND (item_versions.version = 1 OR json_type(earlier, '$.passage') IS NOT NULL)",
                             exam, change, kUndoKind, id)
      .has_value();
}

void restore_kept_passages(Database& database, Bank& bank, RowId change) {
  for (const ChangeRecord& record : load_change_records(database, change, "passage")) {
    if (const auto later = later_change_to(database, change, "passage", std::nullopt, record.name)) {
      refuse_undo(fmt::format("the case study \"{}\"", record.name), later);
    }
    if (const auto earlier = parse_kept<std::optional<Passage>>(record.earlier)) {
      save_passage(database, bank, *earlier);
    } else if (!passage_was_taken_up(database, bank.exam(), change, record.name)) {
      keep_passage(database, bank, record.name);
      execute(database, "DELETE FROM passages WHERE exam_id = ? AND name = ?", bank.exam(), record.name);
      bank.passages.erase(record.name);
      index_passage(database, bank.exam(), record.name);
      mark_bank_changed(database, bank.exam());
    }
  }
}

void restore_kept_blueprint(Database& database, Bank& bank, RowId change) {
  for (const ChangeRecord& record : load_change_records(database, change, "blueprint")) {
    // What the change left is what the next one found.
    const std::optional<std::string> found_next = select_value<std::string>(
        database,
        "SELECT earlier FROM change_records JOIN changes ON id = change_id WHERE item_id IS NULL "
        "AND subject = 'blueprint' AND exam_id = ? AND change_id > ? ORDER BY change_id",
        bank.exam(), change);
    const nlohmann::json before = nlohmann::json::parse(record.earlier);
    nlohmann::json settings = kept_json(bank.blueprint);
    const nlohmann::json after = found_next ? nlohmann::json::parse(*found_next) : settings;
    for (std::size_t place = 0; place < before.size(); ++place) {
      if (before[place] != after[place]) {
        if (settings[place] != after[place] && settings[place] != before[place]) {
          refuse_undo("the same part of the blueprint", later_change_to(database, change, "blueprint", std::nullopt));
        }
        settings[place] = before[place];
      }
    }
    read_kept(settings, bank.blueprint);
    save_blueprint(database, bank.exam(), bank.blueprint);
  }
}

}  // namespace

void restore_kept_values(Database& database, Bank& bank, RowId change) {
  restore_kept_rows(database, bank, change);
  restore_kept_passages(database, bank, change);
  restore_kept_blueprint(database, bank, change);
}

}  // namespace ogive::data
