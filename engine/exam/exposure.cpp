#include "ogive/engine/exam/exposure.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::engine {

double exposure_cap(std::optional<double> asked_for, double even_share) {
  constexpr double kTightestEvenShare = 0.2;
  return asked_for.value_or(
      std::clamp(kUsualExposureCap + 2.0 * (even_share - kTightestEvenShare), kUsualExposureCap, 1.0));
}

double scarcity_discount(const ItemExposure& exposure) {
  // Chosen by simulation; the error hardly changes with values nearby.
  constexpr double kAmpleRoom = 5.0;
  constexpr double kWithNoRoom = 0.4;
  return exposure.cap >= 1.0 ? 1.0 : std::lerp(kWithNoRoom, 1.0, std::min(1.0, exposure.room() / kAmpleRoom));
}

}  // namespace ogive::engine
