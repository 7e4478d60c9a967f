#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> catalogue_routes() { return {}; }

}  // namespace ogive::tools
