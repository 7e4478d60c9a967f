#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/tools/server/call.hpp"

namespace ogive::tools {

struct RouteMatch {
  const Route* route = nullptr;
  std::map<std::string, std::string> path;  // The values of its {names}.
  std::vector<std::string> other_methods;   // Without a route: those that this path does take.
};

/// HEAD finds the route for GET.
[[nodiscard]] RouteMatch find_route(std::string_view method, const std::vector<std::string>& segments);

}  // namespace ogive::tools
