#include "ogive/engine/access/names.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/text/display.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {

std::string checked_name(std::string_view what, std::string name) {
  if (name.empty() || name == "." || name == ".." || name.size() > data::limits::kIdBytes || data::trim(name) != name ||
      name.find_first_of("\n\t") != std::string::npos || data::without_controls(name) != name) {
    throw data::Error::invalid(
        fmt::format("{} cannot name {}: use 1 to {} bytes of UTF-8, not just dots, with no control character and no "
                    "space at either end",
                    data::in_quotes(name), what, data::limits::kIdBytes));
  }
  return name;
}

}  // namespace ogive::engine
