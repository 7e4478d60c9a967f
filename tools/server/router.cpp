#include "ogive/tools/server/router.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/server/routes.hpp"

namespace ogive::tools {
namespace {

struct RouteEntry {
  Route route;
  std::vector<std::string> segments;
};

std::vector<RouteEntry> route_table() {
  std::vector<RouteEntry> table;
  for (const Route& route : all_routes()) {
    table.push_back({.route = route, .segments = data::split(route.pattern, '/')});
  }
  return table;
}

bool segment_fits(const std::string& pattern, const std::string& segment) {
  return pattern.front() == '{' ? !segment.empty() : pattern == segment;
}

}  // namespace

RouteMatch find_route(std::string_view method, const std::vector<std::string>& segments) {
  static const std::vector<RouteEntry> table = route_table();
  RouteMatch match;
  for (const RouteEntry& entry : table) {
    if (!std::ranges::equal(entry.segments, segments, segment_fits)) {
      continue;
    }
    if (entry.route.method != (method == "HEAD" ? "GET" : method)) {
      match.other_methods.emplace_back(entry.route.method);
      continue;
    }
    match.route = &entry.route;
    for (std::size_t index = 0; index < segments.size(); ++index) {
      if (const std::string& name = entry.segments[index]; name.front() == '{') {
        match.path[name.substr(1, name.size() - 2)] = segments[index];
      }
    }
    break;
  }
  return match;
}

}  // namespace ogive::tools
