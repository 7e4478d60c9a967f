#include "ogive/data/error.hpp"

#include <fmt/core.h>

namespace ogive::data {

std::string describe(const Place& place) {
  return place.line == 0 ? place.file : fmt::format("{}, line {}", place.file, place.line);
}

Error Error::invalid(const Place& place, std::string_view cause) {
  return invalid(fmt::format("{}: {}", describe(place), cause));
}

Error Error::with(Remedy remedy) const {
  Error error = *this;
  error.remedy_ = remedy;
  return error;
}

}  // namespace ogive::data
