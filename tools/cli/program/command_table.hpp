#pragma once

#include <string>
#include <vector>

#include "ogive/tools/cli/command.hpp"

namespace ogive::tools {

/// The commands for one task, under one heading of the help.
struct Section {
  std::string title;
  std::vector<Command> commands;
};

[[nodiscard]] const std::vector<Section>& command_sections();
/// Every command, in the order of the help.
[[nodiscard]] const std::vector<Command>& all_commands();
/// Null if there is none of that name.
[[nodiscard]] const Command* find_command(const std::string& name);
/// The second words of the commands that start with `first`; for an empty one, all first words.
[[nodiscard]] std::vector<std::string> words_after(const std::string& first);

/// For an operation that has no command of its own: its fields are the flags, and it prints its reply as JSON.
[[nodiscard]] Command derived_command(const Operation& operation);

}  // namespace ogive::tools
