#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

std::vector<Command> events_commands() { return {}; }

}  // namespace ogive::tools
