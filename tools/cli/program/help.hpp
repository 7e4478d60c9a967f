#pragma once

#include <string>
#include <string_view>

#include "ogive/tools/cli/command.hpp"
#include "ogive/tools/cli/styled_text.hpp"

namespace ogive::tools {

/// The commands whose first word is `group`, or all of them.
[[nodiscard]] StyledText program_help(std::string_view group = {});

[[nodiscard]] StyledText command_help(const Command& command);

/// Such as "ogive session flag SESSION --item ID [flags]".
[[nodiscard]] std::string usage_line(const Command& command);

}  // namespace ogive::tools
