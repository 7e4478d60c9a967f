#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

std::vector<Command> sites_commands() { return {}; }

}  // namespace ogive::tools
