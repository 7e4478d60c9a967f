#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <fmt/format.h>

// Numbers in sentences. These return text, not markup.

namespace ogive::analytics::html {

/// A share as "82%".
[[nodiscard]] inline std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

/// "1,200".
[[nodiscard]] inline std::string grouped(std::size_t count) { return fmt::format("{}", fmt::group_digits(count)); }

/// "1 question", "1,200 questions".
[[nodiscard]] inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace ogive::analytics::html
