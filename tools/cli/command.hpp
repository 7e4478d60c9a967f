#pragma once

#include <string>
#include <vector>

namespace ogive::tools {

class Invocation;

struct Flag {
  std::string name;   // Without the dashes.
  std::string value;  // What to call its value in the help, such as "FILE" or "eap|map"; empty for a switch.
  std::string help;
  bool required = false;
  char letter = '\0';  // Its short form, if any.
};

/// A command as data: parsing, help, the man page and completion all come from here. An argument or a value with FILE
/// in its name is completed as a file name.
struct Command {
  std::string name;                    // One or two words, such as "session start".
  std::string summary;                 // One line.
  std::vector<std::string> arguments;  // "FILE" takes one, "[FILE]" one or none, "FILE..." one or more.
  std::vector<Flag> flags;
  std::string example;
  void (*run)(Invocation&) = nullptr;
};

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

/// "eap" and "map" for the value "eap|map"; none for a value such as "FILE".
[[nodiscard]] std::vector<std::string> alternatives_of(const std::string& value);

/// The flags that every command takes, before or after its name.
[[nodiscard]] const std::vector<Flag>& global_flags();

}  // namespace ogive::tools
