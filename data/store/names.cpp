#include "ogive/data/store/names.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

void check_new_name(std::string_view whose, std::string_view name) {
  if (trim(name).empty()) {
    throw Error::invalid(fmt::format("the {}'s name is empty", whose));
  }
  if (trim(name) != name) {
    throw Error::invalid(fmt::format("the {}'s name starts or ends with a space", whose));
  }
  if (name.size() > limits::kIdBytes) {
    throw Error::invalid(fmt::format("the {}'s name is longer than the limit of {} bytes", whose, limits::kIdBytes));
  }
}

}  // namespace ogive::data
