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

/// A command as data: parsing and help both come from here.
struct Command {
  std::string name;                    // One or two words, such as "session start".
  std::string summary;                 // One line.
  std::vector<std::string> arguments;  // "FILE" takes one, "[FILE]" one or none, "FILE..." one or more.
  std::vector<Flag> flags;
  std::string example;
  void (*run)(Invocation&) = nullptr;
};

/// Every command, in the order of the help.
[[nodiscard]] const std::vector<Command>& all_commands();

/// The flags that every command takes, before or after its name.
[[nodiscard]] const std::vector<Flag>& global_flags();

}  // namespace ogive::tools
