#pragma once

#include <array>
#include <cstddef>

namespace ogive::irt {

/// A function of the *level*, which is ability in standard deviations from the population's mean, at 64 even nodes
/// from -6 to 6.
struct Curve {
  static constexpr std::size_t kNodes = 64;
  static constexpr double kFirst = -6.0;
  static constexpr double kSpacing = -2.0 * kFirst / (kNodes - 1);

  [[nodiscard]] static constexpr double level(std::size_t node) {
    return kFirst + kSpacing * static_cast<double>(node);
  }

  [[nodiscard]] float& operator[](std::size_t node) { return values[node]; }
  [[nodiscard]] const float& operator[](std::size_t node) const { return values[node]; }

  /// By the parabola through the three nearest nodes; constant beyond the ends.
  [[nodiscard]] double at(double level) const;

  /// A plain loop, so that it is inlined in code that does not see Eigen.
  void add(const Curve& other, float weight = 1.0F) {
    const std::array<float, kNodes> terms = other.values;  // A copy cannot overlap, so the loop is vectorised.
    for (std::size_t node = 0; node < kNodes; ++node) {
      values[node] += weight * terms[node];
    }
  }

  alignas(16) std::array<float, kNodes> values{};
};

[[nodiscard]] float dot(const Curve& left, const Curve& right);

}  // namespace ogive::irt
