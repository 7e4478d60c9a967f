#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/engine/access/tokens.hpp"
#include "ogive/tools/cli/invocation.hpp"

// What the commands that start a server share.

namespace ogive::tools {

/// --host and --port.
[[nodiscard]] std::vector<Flag> address_flags();
/// Those, and every other setting of a server.
[[nodiscard]] std::vector<Flag> server_flags();

/// The tokens whose links a starting server prints.
struct ServerLinks {
  std::optional<engine::IssuedToken> owner;
  std::optional<engine::IssuedToken> learner;
  std::optional<engine::IssuedToken> simulated_learner;  // The demo's.
};

/// Serves the database, which is created if need be, until SIGTERM or SIGINT. If no owner's token is valid, it makes
/// one and prints that link too.
void serve_database(const Invocation& invocation, const std::string& path, ServerLinks links = {});

}  // namespace ogive::tools
