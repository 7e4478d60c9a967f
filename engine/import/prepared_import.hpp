#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/results/given_responses.hpp"
#include "ogive/engine/import/import.hpp"

// An import has two steps, so that the write lock is not held while files are parsed: prepare_import reads them, and
// run_import stores them. Both throw data::Error for bad input.

namespace ogive::engine {

enum class ImportMode {
  store,
  dry_run,  // Does everything and rolls it back.
  check,    // Only finds the faults: stores nothing, and its counts mean nothing.
};

/// The counts so far. The rest of the result is taken from `reading` at the end.
struct ImportProgress : ImportResult {
  ImportMode mode = ImportMode::store;
  data::Reading reading;
};

/// Runs inside the import's transaction or data::Draft, and may be run again. Counts into the progress and reports bad
/// rows to its reading.problems.
using StoreStep = std::function<void(const Exam&, ImportProgress&)>;

struct PreparedImport {
  std::optional<std::string> exam;
  ImportMode mode = ImportMode::store;
  data::Reading reading;
  StoreStep store;
  std::optional<ImportKind> kind;  // Empty for responses that come as values, which are not listed as an import.
  bool is_large = false;           // To store it at once would keep other writers waiting.
};

using InputFiles = std::vector<data::InputFile>;

[[nodiscard]] InputFiles read_input_files(const std::vector<std::string>& paths, ImportKind kind);
[[nodiscard]] data::Reading start_reading(const ImportOptions& options);

[[nodiscard]] PreparedImport prepare_import(ImportKind kind, InputFiles files, const ImportOptions& options = {});

/// For responses that come as values, in a list called `name`.
[[nodiscard]] PreparedImport prepare_given_responses(const std::string& exam, const std::string& name,
                                                     std::span<const data::GivenResponse> responses);

/// All or nothing; it also creates the exam if need be. Outside a transaction, long work lets others write meanwhile.
ImportResult run_import(Workspace& workspace, const PreparedImport& prepared);

}  // namespace ogive::engine
