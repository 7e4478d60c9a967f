#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Numbers in sentences. These return text, not markup.

namespace ogive::analytics::html {

/// A share as "82%".
[[nodiscard]] std::string percent(double share);

/// "1,200".
[[nodiscard]] std::string grouped(std::size_t count);

/// "1 question", "1,200 questions".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace ogive::analytics::html
