#include "ogive/tools/cli/program/reference.hpp"

#include "ogive/tools/cli/invocation.hpp"

namespace ogive::tools {

std::vector<Command> reference_commands() {
  const auto printing = [](std::string (*make)()) {
    return [make](Invocation& invocation) { invocation.show([&] { return Json{{"content", make()}}; }, make); };
  };
  return {
      {.name = "manual",
       .summary = "Print the man page, in roff",
       .example = "ogive manual | man -l -",
       .run = printing(man_page)},
      {.name = "completion bash",
       .summary = "Print the script that completes commands and flags in bash",
       .example = "ogive completion bash > ~/.local/share/bash-completion/completions/ogive",
       .run = printing(bash_completion)},
      {.name = "completion zsh",
       .summary = "Print the same for zsh, to save as _ogive in a folder of $fpath",
       .example = "ogive completion zsh > ~/.zfunc/_ogive",
       .run = printing(zsh_completion)},
  };
}

}  // namespace ogive::tools
