#pragma once

#include <string>

// The man page and the completion scripts: this folder's templates, filled in from the tables of commands and flags.

namespace ogive::tools {

[[nodiscard]] std::string man_page();
[[nodiscard]] std::string bash_completion();
[[nodiscard]] std::string zsh_completion();

}  // namespace ogive::tools
