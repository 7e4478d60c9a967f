#include "ogive/tools/server/origins.hpp"

#include <algorithm>

#include "ogive/data/store/access/sites.hpp"
#include "ogive/tools/server/http/log.hpp"

namespace ogive::tools {

bool is_from_allowed_site(const HttpRequest& request, const ServerOptions& options, engine::Workspace& workspace) try {
  const std::string_view origin = request.header("origin");
  const auto covers = [origin](const std::string& allowed) { return allowed == origin || allowed == "*"; };
  return !origin.empty() &&
         (std::ranges::any_of(options.allowed_origins, covers) || data::has_site_origin(workspace.database(), origin));
} catch (const std::exception& error) {
  log_line(std::string("error: ") + error.what());
  return false;
}

}  // namespace ogive::tools
