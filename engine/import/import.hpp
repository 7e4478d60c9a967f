#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/engine/workspace.hpp"

// An import has two steps, so that the write lock is not held while files are parsed: a prepare_* function reads
// them, and run_import stores them. Both throw data::Error for bad input.

namespace ogive::engine {

enum class ImportMode {
  store,
  dry_run,  // Does everything and rolls it back.
  check,    // Only finds the faults: stores nothing, and its counts mean nothing.
};

struct ImportResult {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;
  data::Reading reading;
};

struct PreparedImport {
  data::Reading reading;
  /// Runs inside the import's transaction. Counts into the result and reports bad rows to its reading.problems.
  std::function<void(const Exam&, ImportMode, ImportResult&)> store;
};

/// One transaction, which also creates the exam if need be.
ImportResult run_import(Workspace& workspace, const std::optional<std::string>& exam, const PreparedImport& prepared,
                        ImportMode mode = ImportMode::store);

using InputFiles = std::vector<data::InputFile>;

/// What `read` makes of each file, in a form that PreparedImport::store can hold. Each file's bytes are freed in turn.
template <typename Content>
[[nodiscard]] std::shared_ptr<const std::vector<Content>> read_each(InputFiles files, data::Reading& reading,
                                                                    Content (*read)(data::InputFile, data::Reading&)) {
  auto contents = std::make_shared<std::vector<Content>>();
  for (data::InputFile& file : files) {
    contents->push_back(read(std::move(file), reading));
  }
  return contents;
}

/// `vote_source` names the source of votes for which the file names none.
[[nodiscard]] PreparedImport prepare_questions(InputFiles files, data::Reading reading = {},
                                               const std::string& vote_source = {});
[[nodiscard]] PreparedImport prepare_votes(InputFiles files, data::Reading reading = {},
                                           const std::string& vote_source = {});

/// `item_prefix` goes before every id, to keep one quiz's Q1 apart from another's.
[[nodiscard]] PreparedImport prepare_responses(InputFiles files, data::Reading reading = {},
                                               const std::string& item_prefix = {});

struct ParameterImportOptions {
  double scale = 1.0;   // Multiplies a: 1.7 for parameters in the normal metric.
  bool anchor = false;  // Later calibrations hold them fixed.
};
[[nodiscard]] PreparedImport prepare_parameters(InputFiles files, data::Reading reading = {},
                                                const ParameterImportOptions& options = {});

[[nodiscard]] PreparedImport prepare_blueprint(InputFiles files, data::Reading reading = {});

}  // namespace ogive::engine
