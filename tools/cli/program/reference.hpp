#pragma once

#include <string>
#include <vector>

#include "ogive/tools/cli/command.hpp"

// The man page and the completion scripts: this folder's templates, filled in from the tables of commands and flags.

namespace ogive::tools {

[[nodiscard]] std::string man_page();
[[nodiscard]] std::string bash_completion();
[[nodiscard]] std::string zsh_completion();

/// The commands that print these.
[[nodiscard]] std::vector<Command> reference_commands();

}  // namespace ogive::tools
