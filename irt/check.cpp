#include "ogive/irt/check.hpp"

#include <cmath>
#include <sstream>
#include <stdexcept>

namespace ogive::irt {
namespace {

template <typename... Words>
[[noreturn]] void refuse_argument(std::string_view name, double value, const Words&... requirement) {
  std::ostringstream message;
  message << name << " is " << value << ", but must be ";
  (message << ... << requirement);
  throw std::invalid_argument(message.str());
}

}  // namespace

void check_finite(std::string_view name, double value) {
  if (!std::isfinite(value)) {
    refuse_argument(name, value, "a finite number");
  }
}

void check_positive(std::string_view name, double value) {
  if (!std::isfinite(value) || value <= 0.0) {
    refuse_argument(name, value, "above 0");
  }
}

void check_between(std::string_view name, double value, double low, double high) {
  if (std::isnan(value) || value < low || value > high) {
    refuse_argument(name, value, "between ", low, " and ", high);
  }
}

}  // namespace ogive::irt
