#include "ogive/data/records/time.hpp"

#include <ctime>

#include <fmt/chrono.h>

namespace ogive::data {

Time current_time() { return std::time(nullptr); }

std::string format_time(Time time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(static_cast<std::time_t>(time)));
}

}  // namespace ogive::data
