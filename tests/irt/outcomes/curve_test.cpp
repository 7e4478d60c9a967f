#include "ogive/irt/outcomes/curve.hpp"

#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

Curve curve_of(double (*function)(double)) {
  Curve curve;
  for (std::size_t node = 0; node < Curve::kNodes; ++node) {
    curve[node] = static_cast<float>(function(Curve::level(node)));
  }
  return curve;
}

TEST_CASE("a parabola is read exactly between the nodes, and is constant beyond the ends", "[outcomes]") {
  const Curve curve = curve_of([](double x) { return x * x - 2.0 * x; });
  for (const double level : {-6.0, -5.97, -0.3, 0.0, 2.71, 5.99}) {
    CHECK_THAT(curve.at(level), WithinAbs(level * level - 2.0 * level, 1e-5));
  }
  CHECK_THAT(curve.at(-50.0), WithinAbs(48.0, 1e-5));
  CHECK_THAT(curve.at(50.0), WithinAbs(24.0, 1e-5));
}

TEST_CASE("sums and products of curves take every node once", "[outcomes]") {
  Curve curve = curve_of([](double x) { return x; });
  // n even nodes with spacing h have the variance h^2 (n^2 - 1) / 12.
  CHECK_THAT(dot(curve, curve), WithinAbs(64.0 * Curve::kSpacing * Curve::kSpacing * 4095.0 / 12.0, 1e-3));
  const Curve ones = curve_of([](double) { return 1.0; });
  curve.add(ones, 0.5F);
  CHECK_THAT(dot(curve, ones), WithinAbs(32.0, 1e-4));
}

}  // namespace
}  // namespace ogive::irt
