#pragma once

#include "ogive/tools/server/call.hpp"

// What stands between a request and its route: who may make it, and whether it has been made before.

namespace ogive::tools {

/// The request's bearer token. Throws HttpError unless it is valid: 401, or 403 for a guest while guests are off.
[[nodiscard]] data::Token require_token(engine::Workspace& workspace, const HttpRequest& request);

/// Checks the token again, which may have been revoked while the request waited, and that it reaches what the path
/// names. Then runs the route, unless its Idempotency-Key shows that it already ran. The token is not looked up
/// again if it is known to be unchanged.
[[nodiscard]] HttpResponse run_guarded(const Route& route, Call& call, engine::Workspace& workspace,
                                       bool is_token_unchanged = false);

}  // namespace ogive::tools
