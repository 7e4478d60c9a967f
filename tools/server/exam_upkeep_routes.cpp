#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> exam_upkeep_routes() { return {}; }

}  // namespace ogive::tools
