#include "ogive/irt/model.hpp"

#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/irt/uncertain_items.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

TEST_CASE("at its difficulty an item is halfway between guessing and certainty", "[model]") {
  CHECK_THAT(probability(Item{.a = 1.7, .b = 0.4, .c = 0.2}, 0.4), WithinAbs(0.6, 1e-12));
  CHECK_THAT(information(Item{.a = 2.0, .b = 0.4}, 0.4), WithinAbs(1.0, 1e-12));
}

TEST_CASE("a distribution without nodes has no quantile", "[quadrature]") {
  CHECK_THROWS_AS(GridDistribution().quantile(0.5), std::invalid_argument);
}

TEST_CASE("the averaged curve is within 0.012 of the integral over the posterior", "[model]") {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    const ItemPosterior item = tests::uncertain_items(1, random).front();
    const double theta = random.normal();
    const Normal log_odds{.mean = item.slope * theta + item.intercept, .sd = std::sqrt(log_odds_variance(item, theta))};
    const double integral = item.guessing + (1.0 - item.guessing) * normal_grid(log_odds).expectation(logistic);
    CHECK_THAT(probability(item, theta), WithinAbs(integral, 0.012));
  }
}

TEST_CASE("information matches finite differences of the averaged curve", "[model]") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const ItemPosterior item = tests::uncertain_items(1, random).front();
    const double theta = random.normal();
    const double p = probability(item, theta);
    const double derivative = (probability(item, theta + 1e-5) - probability(item, theta - 1e-5)) / 2e-5;
    CHECK_THAT(information(item, theta), WithinAbs(derivative * derivative / (p * (1.0 - p)), 1e-7));
  }
}

TEST_CASE("far tails stay finite", "[model]") {
  const ItemPosterior steep = known({.a = 500.0});
  CHECK_THAT(log_probability(steep, -4.0, true), WithinAbs(-2000.0, 1e-9));
  CHECK(information(steep, -4.0) == 0.0);
  CHECK_THAT(point_estimate({.slope = 0.0, .intercept = 1.0}).b, WithinAbs(-1e6, 1e-3));
}

}  // namespace
}  // namespace ogive::irt
