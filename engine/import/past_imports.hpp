#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/store/imports/vote_sources.hpp"
#include "ogive/engine/workspace.hpp"

// Looking back at what was imported, and taking it back.

namespace ogive::engine {

struct ImportWithNotes {
  data::PastImport import;
  data::ImportNotes notes;
};

/// Each of these throws Error::not_found for a number that is no import of this exam.
[[nodiscard]] ImportWithNotes show_import(const Exam& exam, data::RowId number);

struct ImportTakenBack {
  data::PastImport import;
  bool changed = false;  // False for a dry run, and if it had been taken back already.
  std::vector<std::string> notes;
};

/// A dry run gives the same notes, or the same refusal, and stores nothing.
ImportTakenBack take_back_import(const Exam& exam, data::RowId number, bool dry_run);

struct VotesTakenBack {
  data::VoteSource source;
  data::RowId change = 0;  // Undoing it brings them back.
  std::vector<std::string> notes;
};

/// Removes all votes from one source. Throws Error::not_found, naming the sources, if it has none.
VotesTakenBack take_back_votes(const Exam& exam, const std::string& source);

}  // namespace ogive::engine
