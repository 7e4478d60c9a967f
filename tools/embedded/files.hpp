#pragma once

#include <string_view>

namespace ogive::tools {

/// A file of this folder that CMakeLists.txt builds into the program, by its relative path.
[[nodiscard]] std::string_view embedded_file(std::string_view path);

}  // namespace ogive::tools
