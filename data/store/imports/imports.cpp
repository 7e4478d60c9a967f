#include "ogive/data/store/imports/imports.hpp"

#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/data/store/changes/kept_json.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

template <typename... Values>
std::vector<PastImport> select_imports(Database& database, const std::string& rest, const Values&... values) {
  std::vector<PastImport> imports;
  Query query(database,
              "SELECT id, imports.kind, files, added, updated, unchanged, skipped, warnings, calibration_before, "
              "last_calibration, made_at, undone_at FROM changes JOIN imports ON change_id = id WHERE exam_id = ? " +
                  rest,
              values...);
  while (query.next()) {
    PastImport& one = imports.emplace_back();
    std::string files;
    query.read(one.change, one.kind, files, one.added, one.updated, one.unchanged, one.skipped, one.warnings,
               one.calibration_before, one.last_calibration, one.made_at, one.undone_at);
    one.files = split(files, '\n');
  }
  return imports;
}

}  // namespace

void save_import(Database& database, RowId exam, const PastImport& import, const ImportNotes& notes) {
  execute(database,
          "INSERT INTO imports (change_id, kind, files, added, updated, unchanged, skipped, warnings, "
          "calibration_before, last_calibration) "
          "SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(number), 0) FROM calibrations WHERE exam_id = ?",
          import.change, import.kind, join(import.files, "\n"), import.added, import.updated, import.unchanged,
          import.skipped, import.warnings, import.calibration_before, exam);
  Query add(database,
            "INSERT INTO import_notes (change_id, position, skipped, file, line, reason) VALUES (?, ?, ?, ?, ?, ?)");
  int position = 0;
  for (const bool skipped : {false, true}) {
    for (const Problem& note : skipped ? notes.skipped : notes.warnings) {
      add.bind(import.change, ++position, skipped, note.place.file, note.place.line, note.reason);
      add.run();
    }
  }
}

std::size_t count_imports(Database& database, RowId exam) {
  return select_value<std::size_t>(
             database, "SELECT count(*) FROM changes JOIN imports ON change_id = id WHERE exam_id = ?", exam)
      .value_or(0);
}

std::vector<PastImport> load_imports(Database& database, RowId exam, int limit, int offset) {
  return select_imports(database, "ORDER BY id DESC LIMIT ? OFFSET ?", exam, limit, offset);
}

std::optional<PastImport> find_import(Database& database, RowId exam, RowId change) {
  std::vector<PastImport> found = select_imports(database, "AND id = ?", exam, change);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<RowId> later_overlapping_imports(Database& database, RowId exam, const PastImport& import) {
  return select_rows(database,
                     "SELECT id FROM changes JOIN imports ON change_id = id WHERE exam_id = ? AND id > ? "
                     "AND imports.kind = ? AND undone_at IS NULL AND unchanged + updated > 0 ORDER BY id",
                     exam, import.change, import.kind);
}

ImportNotes load_import_notes(Database& database, RowId change) {
  ImportNotes notes;
  for (Query query(database,
                   "SELECT file, line, reason, skipped FROM import_notes WHERE change_id = ? ORDER BY position",
                   change);
       query.next();) {
    Problem& note = (query.get<bool>(3) ? notes.skipped : notes.warnings).emplace_back();
    query.read(note.place.file, note.place.line, note.reason);
  }
  return notes;
}

bool reactivate_calibration_before(Database& database, RowId exam, const PastImport& import) {
  mark_bank_changed(database, exam);
  return execute(database,
                 "UPDATE exams SET active_calibration = ?2 WHERE id = ?1 AND (?2 IS NOT NULL OR NOT EXISTS "
                 "(SELECT 1 FROM sessions WHERE finished_at IS NULL "
                 "AND learner_id IN (SELECT id FROM learners WHERE exam_id = ?1)))",
                 exam, import.calibration_before) > 0;
}

std::vector<RowId> items_reworded_by_owner(Database& database, RowId exam) {
  return select_rows(database,
                     "SELECT DISTINCT item_id FROM item_versions WHERE change_id IN (SELECT id FROM changes "
                     "WHERE exam_id = ? AND undone_at IS NULL AND kind NOT IN (?, ?)) AND coalesce(json_type(earlier, "
                     "'$.text'), json_type(earlier, '$.options'), json_type(earlier, '$.parts')) IS NOT NULL",
                     exam, kImportChange, kUndoKind);
}

std::vector<Passage> passage_before_edits(Database& database, RowId exam, const std::string& id) {
  std::vector<Passage> passages;
  Query query(database,
              "SELECT kind, earlier FROM change_records JOIN changes ON id = change_id WHERE item_id IS NULL "
              "AND subject = 'passage' AND name = ? AND exam_id = ? AND undone_at IS NULL AND kind <> ? "
              "ORDER BY change_id DESC",
              id, exam, kUndoKind);
  while (query.next() && query.get<std::string>(0) != kImportChange) {
    if (auto earlier = parse_kept<std::optional<Passage>>(query.get<std::string>(1))) {
      passages.push_back(std::move(*earlier));
    }
  }
  return passages;
}

void erase_from_import_notes(Database& database, RowId exam, std::string_view quoted_name) {
  execute(database,
          "UPDATE import_notes SET reason = 'this was about a learner who has since been erased.' "
          "WHERE change_id IN (SELECT id FROM changes WHERE exam_id = ?) AND instr(reason, ?) > 0",
          exam, quoted_name);
}

}  // namespace ogive::data
