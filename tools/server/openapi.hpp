#pragma once

#include <vector>

#include "ogive/tools/server/call.hpp"

namespace ogive::tools {

/// The OpenAPI description. What a route takes comes from its operation's fields; the schemas of replies
/// come from replies.json, and the rest from openapi_parts.json.
[[nodiscard]] Json describe_api(const std::vector<Route>& routes);

}  // namespace ogive::tools
