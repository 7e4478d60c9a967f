#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

std::vector<Command> uploads_commands() { return {}; }

}  // namespace ogive::tools
