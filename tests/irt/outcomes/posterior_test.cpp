#include "ogive/irt/outcomes/posterior.hpp"

#include <numbers>

#include "ogive/tests/irt/uncertain_items.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

TEST_CASE("a posterior kept answer by answer agrees with scoring from scratch, from any prior", "[outcomes]") {
  Random random(1);
  const Normal population{.mean = 0.4, .sd = 1.2};
  for (const std::size_t length : {0, 1, 30, 1500}) {
    const OutcomeTable table(tests::uncertain_items(length, random), population, {.probabilities = true});
    // The last three are too narrow for the table's grid, too wide, and off it.
    for (const Normal prior : {population, {1.0, 0.5}, {0.0, 0.02}, {0.0, 5.0}, {30.0, 1.0}}) {
      for (const double ability : {-20.0, 0.5}) {
        Posterior posterior(table, prior);
        for (std::size_t item = 0; item < length; ++item) {
          posterior.update({item, random.chance(probability(table.items()[item], ability))});
        }
        const GridDistribution exact = ability_posterior(table.items(), posterior.responses(), prior);
        CAPTURE(length, prior.mean, prior.sd, ability);
        CHECK_THAT(posterior.estimate().ability, WithinAbs(exact.mean(), 1e-3));
        CHECK_THAT(posterior.estimate().se, WithinAbs(exact.sd(), 1e-3));
        CHECK_THAT(posterior.distribution().sd(), WithinAbs(exact.sd(), 1e-3));
      }
    }
  }
}

TEST_CASE("without a prior of its own a posterior starts from the population", "[outcomes]") {
  const OutcomeTable table({}, {.mean = 0.4, .sd = 1.2}, {.probabilities = true});
  const Posterior posterior(table);
  CHECK(posterior.fits_grid());
  CHECK_THAT(posterior.grid().mean(), WithinAbs(0.4, 1e-6));
  CHECK_THAT(posterior.grid().sd(), WithinAbs(1.2, 1e-6));
  CHECK_THROWS_AS(Posterior(table, {.sd = 0.0}), std::invalid_argument);
}

TEST_CASE("an item too steep for the table's grid still cuts a normal in half", "[outcomes]") {
  const OutcomeTable table(std::vector{known({.a = 50.0})}, {}, {.probabilities = true});
  Posterior posterior(table);
  posterior.update({0, true});
  CHECK_THAT(posterior.estimate().ability, WithinAbs(std::sqrt(2.0 / std::numbers::pi), 2e-3));
  CHECK_THAT(posterior.estimate().se, WithinAbs(std::sqrt(1.0 - 2.0 / std::numbers::pi), 2e-3));
}

}  // namespace
}  // namespace ogive::irt
