#include "ogive/tools/cli/program/reference.hpp"

#include "ogive/tools/cli/invocation.hpp"

namespace ogive::tools {
namespace {

template <std::string (*Make)()>
void run_reference(Invocation& invocation) {
  invocation.show([] { return Json{{"content", Make()}}; }, Make);
}

}  // namespace

std::vector<Command> reference_commands() {
  return {
      {.name = "manual",
       .summary = "Print the man page, in roff",
       .example = "ogive manual | man -l -",
       .run = run_reference<man_page>},
      {.name = "completion bash",
       .summary = "Print the script that completes commands and flags in bash",
       .example = "ogive completion bash > ~/.local/share/bash-completion/completions/ogive",
       .run = run_reference<bash_completion>},
      {.name = "completion zsh",
       .summary = "Print the same for zsh, to save as _ogive in a folder of $fpath",
       .example = "ogive completion zsh > ~/.zfunc/_ogive",
       .run = run_reference<zsh_completion>},
  };
}

}  // namespace ogive::tools
