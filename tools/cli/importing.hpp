#pragma once

#include <string>
#include <vector>

#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/tools/cli/invocation.hpp"

// What the commands that read files share.

namespace ogive::tools {

/// `own` and then --skip-bad-rows and --dates.
[[nodiscard]] std::vector<Flag> reading_flags(std::vector<Flag> own = {});
/// The same and --dry-run.
[[nodiscard]] std::vector<Flag> import_flags(std::vector<Flag> own = {});

/// What those flags and --format say.
[[nodiscard]] data::Reading reading_of(const Invocation& invocation);
/// Every argument as a file.
[[nodiscard]] engine::InputFiles input_files(const Invocation& invocation);

/// Writes the first few warnings and skipped rows to standard error.
void print_problems(const data::Problems& problems);

/// Imports the arguments and prints the result, counted in `noun`s, and the command to run `next`, if any. Creates the
/// database only for an import that succeeds.
void import_arguments(Invocation& invocation, engine::ImportKind kind, const std::string& noun,
                      const std::string& next = {});

}  // namespace ogive::tools
