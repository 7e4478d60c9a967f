#pragma once

#include <string_view>

#include "ogive/tools/cli/invocation.hpp"

// What the `report` commands share.

namespace ogive::tools {

/// -o FILE, which is required.
[[nodiscard]] Flag report_output_flag();

/// Writes the page to that file and says so.
void save_report(const Invocation& invocation, std::string_view html, const std::string& advice = {});

}  // namespace ogive::tools
