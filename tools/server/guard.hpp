#pragma once

#include <optional>

#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

// What stands between a request and its route: who may make it, and whether it has been made before.

namespace ogive::tools {

/// The request's bearer token. Throws HttpError 401 unless it is valid.
[[nodiscard]] data::Token require_token(engine::Workspace& workspace, const HttpRequest& request);

/// What the token and the path alone can tell. Throws HttpError 403.
void check_reach(const Route& route, const Call& call);

/// Checks the token again, which may have been revoked while the request waited, and that a session is its holder's.
/// Then runs the route, unless its Idempotency-Key shows that it already ran.
[[nodiscard]] HttpResponse run_guarded(const Route& route, const Call& call);

}  // namespace ogive::tools
