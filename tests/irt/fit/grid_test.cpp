#include "ogive/irt/fit/grid.hpp"

#include <cmath>
#include <numbers>

#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

TEST_CASE("a normal posterior far narrower than the grid keeps its moments and its mass", "[irt][fit]") {
  const Normal normal{.mean = GENERATE(-4.5, 0.37, 2.0), .sd = 0.05};
  NodeRow log_joint;
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    log_joint.at[node] = static_cast<float>(normal.log_kernel(em::node_ability(node)));
  }
  em::NodePosterior posterior;
  em::refine_narrow_posterior(log_joint, 3.0, posterior);
  CHECK_THAT(posterior.mean, WithinAbs(normal.mean, 1e-5));
  CHECK_THAT(std::sqrt(posterior.variance), WithinAbs(normal.sd, 1e-5));
  const double mass = std::sqrt(2.0 * std::numbers::pi) * normal.sd / em::kNodeSpacing;
  CHECK_THAT(posterior.log_likelihood, WithinAbs(3.0 + std::log(mass), 1e-3));
  double square = 0.0;
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    square += posterior.weights.at[node] * std::pow(em::node_ability(node) - normal.mean, 2);
  }
  CHECK_THAT(square, WithinAbs(normal.sd * normal.sd, 1e-6));
}

}  // namespace
}  // namespace ogive::irt
