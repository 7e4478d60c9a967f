#pragma once

#include <vector>

#include "ogive/tools/server/call.hpp"

namespace ogive::tools {

/// A route for each operation that a token can reach, and the pages'.
[[nodiscard]] const std::vector<Route>& all_routes();

/// What anyone may fetch: the pages, their files and the description of the API.
[[nodiscard]] std::vector<Route> page_routes();

/// For an operation that has no route of its own: "/v1/exams/{exam}/" and the words of its name, by GET if it only
/// reads and otherwise by POST.
[[nodiscard]] Route derived_route(const Operation& operation);

}  // namespace ogive::tools
