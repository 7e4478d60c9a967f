#pragma once

#include <string>
#include <vector>

#include "ogive/data/input/encoding.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/tools/cli/invocation.hpp"

// What the commands that read files share.

namespace ogive::tools {

[[nodiscard]] Flag encoding_flag();
/// `own` and then --skip-bad-rows, --dates and --encoding.
[[nodiscard]] std::vector<Flag> reading_flags(std::vector<Flag> own = {});
/// What those flags say.
[[nodiscard]] data::Reading reading_of(const Invocation& invocation);

/// The first few of `count` problems, with repeats gathered.
[[nodiscard]] std::vector<std::string> problem_lines(const std::vector<data::Problem>& problems, std::size_t count);
/// All of them, a line each, under a heading. Empty if there are none.
[[nodiscard]] std::string every_problem_text(std::string_view heading, const std::vector<data::Problem>& problems,
                                             std::size_t count);
void print_reading_warnings(const std::vector<data::Problem>& warnings);
/// Writes the first few warnings and skipped rows to standard error.
void print_problems(const data::Problems& problems);

/// What `read` makes of a file, for a command that stores nothing. Prints its warnings.
template <typename Read>
[[nodiscard]] auto read_file_with(Read read, const Invocation& invocation, const std::string& path) {
  data::Reading reading = reading_of(invocation);
  auto content = read(data::read_decoded_file(path, reading), reading);
  print_problems(reading.problems);
  return content;
}

}  // namespace ogive::tools
