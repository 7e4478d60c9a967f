#include "ogive/tools/server/router.hpp"

#include <algorithm>

#include "ogive/tools/server/routes.hpp"

namespace ogive::tools {
namespace {

bool segment_fits(const std::string& pattern, const std::string& segment) {
  return pattern.front() == '{' ? !segment.empty() : pattern == segment;
}

}  // namespace

RouteMatch find_route(std::string_view method, const std::vector<std::string>& segments) {
  RouteMatch match;
  for (const Route& route : all_routes()) {
    if (!std::ranges::equal(route.segments, segments, segment_fits)) {
      continue;
    }
    if (route.method != (method == "HEAD" ? "GET" : method)) {
      match.other_methods.emplace_back(route.method);
      continue;
    }
    match.route = &route;
    for (std::size_t index = 0; index < segments.size(); ++index) {
      if (const std::string& name = route.segments[index]; name.front() == '{') {
        match.path[name.substr(1, name.size() - 2)] = segments[index];
      }
    }
    break;
  }
  return match;
}

}  // namespace ogive::tools
