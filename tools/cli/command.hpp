#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

class Invocation;

struct Flag {
  std::string name;   // Without the dashes.
  std::string value;  // What to call its value in the help, such as "FILE" or "eap|map"; empty for a switch.
  std::string help;
  bool required = false;
  char letter = '\0';  // Its short form, if any.
  std::string list{};  // For one that may be repeated: the field that takes its values.
};

/// A command as data: parsing, help, the man page and completion all come from here. An argument or a value with FILE
/// in its name is completed as a file name.
struct Command {
  std::string name;                    // One or two words, such as "session start".
  std::string summary;                 // One line.
  std::vector<std::string> arguments;  // "FILE" takes one, "[FILE]" one or none, "FILE..." one or more.
  std::vector<Flag> flags;
  std::string example;
  std::function<void(Invocation&)> run;
  const Operation* operation = nullptr;  // That it stands for, if any.
};

/// "eap" and "map" for the value "eap|map"; none for a value such as "FILE".
[[nodiscard]] std::vector<std::string> alternatives_of(const std::string& value);

/// The flags that every command takes, before or after its name.
[[nodiscard]] const std::vector<Flag>& global_flags();

/// "dry-run" for "dry_run".
[[nodiscard]] std::string flag_name(std::string_view field);
/// That of the argument whose name is the field's label, or past the last.
[[nodiscard]] std::size_t position_among(const std::vector<std::string>& arguments, const Field& field);

[[nodiscard]] Flag flag_of(const Field& field);
/// `own`, and then the flags of the fields that have these names.
[[nodiscard]] std::vector<Flag> flags_of(const Fields& fields, const Words& names, std::vector<Flag> own = {});

/// Gives the command the operation's name and summary, unless it has its own, and a flag for each field that is not
/// an argument, a global flag or `hidden`.
[[nodiscard]] Command command_for(const Operation& operation, Command command, const Words& hidden = {});

}  // namespace ogive::tools
