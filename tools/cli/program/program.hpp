#pragma once

#include <string>
#include <vector>

namespace ogive::tools {

/// Runs one command line. Returns 0 when done, 1 when the input or the state is wrong, 2 for wrong usage.
[[nodiscard]] int run_program(std::string program, std::vector<std::string> words);

}  // namespace ogive::tools
