#include "ogive/analytics/html/format.hpp"

#include <fmt/format.h>

namespace ogive::analytics::html {

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string grouped(std::size_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace ogive::analytics::html
