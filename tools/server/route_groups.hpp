#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/server/call.hpp"

namespace ogive::tools {

template <typename Request>
[[nodiscard]] const Operation* to() {
  return &operation_of(typeid(Request));
}

[[nodiscard]] inline std::string in_exam(std::string_view rest = {}) {
  return std::string("/v1/exams/{exam}").append(rest);
}

// Each is defined in the file of its name.
[[nodiscard]] std::vector<Route> editing_routes();
[[nodiscard]] std::vector<Route> catalogue_routes();
[[nodiscard]] std::vector<Route> exam_upkeep_routes();
[[nodiscard]] std::vector<Route> uploads_routes();
[[nodiscard]] std::vector<Route> teaching_routes();
[[nodiscard]] std::vector<Route> learners_routes();
[[nodiscard]] std::vector<Route> sites_routes();
[[nodiscard]] std::vector<Route> events_routes();

}  // namespace ogive::tools
