#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/reading_notes.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

// The list of past imports. Each is one of the exam's changes, and has that change's number.

namespace ogive::data {

/// The kind of the change that an import is.
inline constexpr std::string_view kImportChange = "import";

struct PastImport {
  RowId change = 0;
  std::string kind;
  std::vector<std::string> files;
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;
  std::size_t skipped = 0;
  std::size_t warnings = 0;
  std::optional<int> calibration_before;
  int last_calibration = 0;
  Time made_at = 0;
  std::optional<Time> undone_at;
};

struct ImportNotes {
  std::vector<Problem> warnings;
  std::vector<Problem> skipped;
};

/// Its times come from its change, and `last_calibration` from the exam.
void save_import(Database& database, RowId exam, const PastImport& import, const ImportNotes& notes);

[[nodiscard]] std::size_t count_imports(Database& database, RowId exam);
/// The newest first.
[[nodiscard]] std::vector<PastImport> load_imports(Database& database, RowId exam, int limit, int offset);
[[nodiscard]] std::optional<PastImport> find_import(Database& database, RowId exam, RowId change);
/// Those of the same kind that came after it and still stand, and that found some of their rows stored already.
[[nodiscard]] std::vector<RowId> later_overlapping_imports(Database& database, RowId exam, const PastImport& import);
[[nodiscard]] ImportNotes load_import_notes(Database& database, RowId change);

/// For an import of parameters: activates the calibration that was active before it, or none. Returns false, and does
/// nothing, if that would leave an open session's learner without any.
bool reactivate_calibration_before(Database& database, RowId exam, const PastImport& import);

/// The items whose text, options or parts the owner has changed other than by an import.
[[nodiscard]] std::vector<RowId> items_reworded_by_owner(Database& database, RowId exam);

/// The passage as it stood before each of the owner's edits since an import last changed it.
[[nodiscard]] std::vector<Passage> passage_before_edits(Database& database, RowId exam, const std::string& id);

/// For a learner who is erased: a note that quotes their name loses its words.
void erase_from_import_notes(Database& database, RowId exam, std::string_view quoted_name);

}  // namespace ogive::data
