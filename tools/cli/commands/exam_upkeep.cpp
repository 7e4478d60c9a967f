#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {

std::vector<Command> exam_upkeep_commands() { return {}; }

}  // namespace ogive::tools
