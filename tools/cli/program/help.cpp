#include "ogive/tools/cli/program/help.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/tools/cli/program/command_table.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

std::string flag_syntax(const Flag& flag) {
  return fmt::format("--{}{}{}", flag.name, flag.value.empty() ? "" : " ", flag.value);
}

/// The description starts beside the term where there is room, else below it.
std::string help_entry(const std::string& term, const std::string& description) {
  constexpr std::size_t kDescriptionColumn = 26;
  const std::string indented = "  " + term;
  std::string entry = wrap(description, kDescriptionColumn);
  return indented.size() + 2 <= kDescriptionColumn ? entry.replace(0, indented.size(), indented)
                                                   : indented + "\n" + entry;
}

StyledText help_heading(std::string_view title) { return "\n" + StyledText(fmt::format("{}:", title), Style::heading); }

StyledText flags_help(std::string_view title, const std::vector<Flag>& flags) {
  StyledText help = flags.empty() ? "" : help_heading(title) + "\n";
  for (const Flag& flag : flags) {
    help += help_entry((flag.letter == '\0' ? "" : fmt::format("-{}, ", flag.letter)) + flag_syntax(flag), flag.help);
  }
  return help;
}

}  // namespace

std::string usage_line(const Command& command) {
  std::string line = fmt::format("ogive {}{}{}", command.name, command.arguments.empty() ? "" : " ",
                                 fmt::join(command.arguments, " "));
  for (const Flag& flag : command.flags) {
    line += flag.required ? " " + flag_syntax(flag) : "";
  }
  return line + (std::ranges::all_of(command.flags, &Flag::required) ? "" : " [flags]");
}

StyledText program_help(std::string_view group) {
  StyledText help = "ogive: adaptive exams and readiness from community votes and response logs\n" +
                    help_heading("Usage") + " ogive [--db FILE] [--exam NAME] COMMAND ...\n";
  for (const Section& section : command_sections()) {
    std::string entries;
    for (const Command& command : section.commands) {
      if (group.empty() || command.name.starts_with(fmt::format("{} ", group))) {
        entries += help_entry(command.name, command.summary);
      }
    }
    help += entries.empty() ? "" : help_heading(section.title) + "\n" + entries;
  }
  return help + flags_help("Flags for every command", global_flags()) +
         "\nNew here? Run `ogive demo`. `ogive COMMAND --help` explains a command.\n";
}

StyledText command_help(const Command& command) {
  return wrap(command.summary) + help_heading("Usage") + fmt::format(" {}\n", usage_line(command)) +
         flags_help("Flags", command.flags) + flags_help("Flags for every command", global_flags()) +
         help_heading("Example") + fmt::format("\n  {}\n", command.example);
}

}  // namespace ogive::tools
