#pragma once

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/server/http/message.hpp"
#include "ogive/tools/server/options.hpp"

namespace ogive::tools {

/// Whether the request comes from a page of a site that the server was started with, or that is on the owner's list
/// now. False if the list cannot be read.
[[nodiscard]] bool is_from_allowed_site(const HttpRequest& request, const ServerOptions& options,
                                        engine::Workspace& workspace);

}  // namespace ogive::tools
