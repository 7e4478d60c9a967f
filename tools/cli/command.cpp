#include "ogive/tools/cli/command.hpp"

#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    for (const auto group : kCommandGroups) {
      const std::vector<Command> members = group();
      all.insert(all.end(), members.begin(), members.end());
    }
    return all;
  }();
  return commands;
}

const std::vector<Flag>& global_flags() {
  static const std::vector<Flag> flags{
      {"db", "FILE", "the database (default: $OGIVE_DB, then ogive.db)"},
      {"exam", "NAME", "the exam, where the database holds several"},
      {"json", "", "print one JSON value instead of text"},
      {"seed", "N", "make whatever is random repeat exactly"},
      {"threads", "N", "use at most N threads (default: all cores)"},
      {.name = "help", .help = "show help", .letter = 'h'},
      {"version", "", "show the version"},
  };
  return flags;
}

}  // namespace ogive::tools
