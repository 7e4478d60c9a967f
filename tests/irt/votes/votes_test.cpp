#include <algorithm>
#include <cmath>

#include "ogive/irt/population.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/irt/votes/difficulty_prior.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

Votes drawn_votes(double share, int total, Random& random) {
  Votes votes{.total = static_cast<double>(total)};
  for (int vote = 0; vote < total; ++vote) {
    votes.right += random.chance(share) ? 1.0 : 0.0;
  }
  return votes;
}

TEST_CASE("the population's share right matches brute-force integration at any slope", "[votes]") {
  const GridDistribution population = normal_grid({.mean = 0.3, .sd = 1.2}, 20001);
  for (const double a : {-1.0, 0.0, 0.5, 1.6, 1.7, 6.0, 50.0}) {
    const Item item{.a = a, .b = 0.9, .c = 0.2};
    const double truth = population.expectation([&](double theta) { return probability(item, theta); });
    CHECK_THAT(share_right(item, {.mean = 0.3, .sd = 1.2}), WithinAbs(truth, 1e-6));
  }
  CHECK_THAT(plain_share(-1.234), WithinAbs(share_right(Item{.b = -1.234}), 1e-6));
}

TEST_CASE("32 of 39 votes under a flat prior give the known posterior", "[votes]") {
  const Votes votes{.right = 32, .total = 39};
  const GridDistribution posterior = plain_difficulty_posterior(votes, std::nullopt);
  const double mode =
      std::ranges::max(even_nodes(-3.0, 0.0, 3001), {}, [&](double b) { return vote_log_likelihood(votes, b); });
  CHECK_THAT(mode, WithinAbs(-1.80, 0.005));
  CHECK_THAT(posterior.mean(), WithinAbs(-1.85, 0.005));
  CHECK_THAT(posterior.quantile(0.025), WithinAbs(-2.86, 0.01));
  CHECK_THAT(posterior.quantile(0.975), WithinAbs(-0.94, 0.01));

  const ItemPosterior item = item_from_votes(posterior, {.slope = 1.0, .slope_sd = 0.0}).item;
  CHECK_THAT(point_estimate(item).b, WithinAbs(posterior.mean(), 1e-4));
  CHECK_THAT(difficulty_se(item), WithinAbs(posterior.sd(), 1e-4));
}

TEST_CASE("unanimous votes leave a finite posterior, mirrored for and against", "[votes]") {
  const GridDistribution all = plain_difficulty_posterior({12, 12}, Normal{0.0, 1.5});
  const GridDistribution none = plain_difficulty_posterior({0, 12}, Normal{0.0, 1.5});
  CHECK_THAT(all.mean(), WithinAbs(-none.mean(), 1e-6));
  CHECK_THAT(none.mean(), WithinAbs(2.8, 0.3));
  const VotedItem hard = item_from_votes(none, {.guessing = 0.2});
  CHECK(hard.share_right.value < 0.15);
  CHECK_THAT(share_right(hard.item).value, WithinAbs(hard.share_right.value, 0.02));
}

TEST_CASE("a million votes give the binomial's narrow range", "[votes]") {
  const Range share = item_from_votes(plain_difficulty_posterior({8e5, 1e6}, Normal{}), {}).share_right;
  CHECK_THAT(share.value, WithinAbs(0.8, 1e-5));
  CHECK_THAT(share.high - share.low, tests::WithinRel(2 * kZ90 * std::sqrt(0.8 * 0.2 / 1e6), 0.03));
}

TEST_CASE("the share right does not depend on the slope or guessing assumed", "[votes]") {
  const GridDistribution posterior = plain_difficulty_posterior({28, 39}, Normal{});
  for (const ItemShape shape : {ItemShape{0.5, 0.2, 0.0}, ItemShape{1.0, 0.3, 0.2}, ItemShape{1.7, 0.3, 0.4}}) {
    const VotedItem voted = item_from_votes(posterior, shape);
    const Range implied = share_right(voted.item);
    CHECK_THAT(implied.value, WithinAbs(voted.share_right.value, 0.01));
    CHECK_THAT(implied.high - implied.low, WithinAbs(voted.share_right.high - voted.share_right.low, 0.02));
  }
}

TEST_CASE("the learned prior recovers a simulated bank's domains, labels and spread", "[votes]") {
  Random random(5);
  const auto true_mean = [](const ItemTraits& traits) {
    return (traits.domain == 0 ? -1.5 : -0.5) + (traits.label == DifficultyLabel::hard ? 0.8 : 0.0);
  };
  std::vector<Votes> votes;
  std::vector<ItemTraits> traits;
  for (std::size_t item = 0; item < 4000; ++item) {
    traits.push_back({.domain = item % 2, .label = item % 4 < 2 ? DifficultyLabel::hard : DifficultyLabel::none});
    votes.push_back(drawn_votes(plain_share(random.normal(true_mean(traits.back()), 0.7)), item < 4 ? 0 : 10, random));
  }
  const std::vector<Normal> priors = learn_difficulty_priors(votes, traits);
  for (std::size_t item = 0; item < 4; ++item) {
    CHECK_THAT(priors[item].mean, WithinAbs(true_mean(traits[item]), 0.1));
    CHECK_THAT(priors[item].sd, WithinAbs(0.7, 0.07));
  }
}

TEST_CASE("with no votes at all the prior is wide and follows the labels", "[votes]") {
  const std::vector<ItemTraits> traits{{.label = DifficultyLabel::easy}, {.label = DifficultyLabel::hard}};
  const std::vector<Normal> priors = learn_difficulty_priors(std::vector<Votes>(2), traits);
  CHECK_THAT(priors[1].mean - priors[0].mean, WithinAbs(1.0, 1e-9));
  CHECK(priors[0].sd > 1.5);
}

}  // namespace
}  // namespace ogive::irt
