#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

std::vector<Command> editing_commands() { return {}; }

}  // namespace ogive::tools
