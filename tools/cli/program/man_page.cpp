#include <fmt/core.h>

#include "ogive/tools/cli/program/command_table.hpp"
#include "ogive/tools/cli/program/help.hpp"
#include "ogive/tools/cli/program/reference.hpp"
#include "ogive/tools/cli/program/template.hpp"

namespace ogive::tools {
namespace {

/// Text that roff prints as it is, so that what is copied from the page works in a shell.
std::string roff(std::string_view text) {
  static const std::map<char, std::string> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                   {'"', "\\(dq"}, {'`', "\\(ga"}, {'|', "|\\:"}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    const auto found = escapes.find(c);
    escaped += found == escapes.end() ? std::string(1, c) : found->second;
  }
  return escaped;
}

std::string flags_in_roff(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags) {
    text += fmt::format(".TP\n{}\\fB\\-\\-{}\\fR{}\n{}.\n",
                        flag.letter == '\0' ? "" : fmt::format("\\fB\\-{}\\fR, ", flag.letter), roff(flag.name),
                        flag.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(flag.value)), roff(flag.help));
  }
  return text;
}

std::string commands_in_roff() {
  std::string text;
  for (const Section& section : command_sections()) {
    text += fmt::format(".SS {}\n", roff(section.title));
    for (const Command& command : section.commands) {
      text += fmt::format(".TP 4\n\\fB{}\\fR\n{}.\n.RS 4\n{}.PP\nExample: {}\n.RE\n", roff(usage_line(command)),
                          roff(command.summary), flags_in_roff(command.flags), roff(command.example));
    }
  }
  return text;
}

}  // namespace

std::string man_page() {
  return filled_template(
      "manual.roff",
      {{"VERSION", OGIVE_VERSION}, {"FLAGS", flags_in_roff(global_flags())}, {"COMMANDS", commands_in_roff()}});
}

}  // namespace ogive::tools
