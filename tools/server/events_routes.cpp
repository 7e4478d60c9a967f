#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> events_routes() { return {}; }

}  // namespace ogive::tools
