#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/serving.hpp"

namespace ogive::tools {

std::vector<Command> serve_commands() {
  return {{.name = "serve",
           .summary = "Serve the HTTP API, the learner's page and the owner's page",
           .flags = server_flags(),
           .example = "ogive serve --port 8080",
           .run = [](Invocation& invocation) { serve_database(invocation, invocation.database_path()); }}};
}

}  // namespace ogive::tools
