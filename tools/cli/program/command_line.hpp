#pragma once

#include <map>
#include <string>
#include <vector>

#include "ogive/tools/cli/program/command_table.hpp"

namespace ogive::tools {

struct CommandLine {
  const Command* command = nullptr;  // Null only when help or the version is asked for.
  std::vector<std::string> arguments;
  std::map<std::string, std::string> flags;
};

/// Finds the command and checks the words against its declaration. Throws UsageError.
[[nodiscard]] CommandLine parse_command_line(std::vector<std::string> words);

}  // namespace ogive::tools
