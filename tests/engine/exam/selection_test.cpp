#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

using Catch::Matchers::WithinAbs;
using data::SelectionRule;

std::vector<irt::ItemPosterior> uncertain_3pl_items(std::size_t count, irt::Random& random) {
  std::vector<irt::ItemPosterior> items(count);
  for (irt::ItemPosterior& item : items) {
    item = {.slope = std::exp(random.normal(0.2, 0.4)),
            .intercept = random.normal(0.0, 1.5),
            .guessing = 0.3 * random.uniform(),
            .slope_variance = 0.1 * random.uniform(),
            .intercept_variance = 0.3 * random.uniform()};
  }
  return items;
}

irt::Posterior tracker_after(const irt::OutcomeTable& curves, std::span<const irt::Response> responses) {
  irt::Posterior tracker(curves);
  for (const irt::Response response : responses) {
    tracker.update(response);
  }
  return tracker;
}

TEST_CASE("each rule's merit is what its definition gives by brute force", "[engine][exam]") {
  irt::Random random(2);
  const irt::OutcomeTable curves(uncertain_3pl_items(20, random), {}, kSelectionParts);
  const std::vector<irt::Response> so_far{{0, true}, {1, false}, {2, true}};
  const irt::Posterior tracker = tracker_after(curves, so_far);
  const irt::GridDistribution now = irt::ability_posterior(curves.items(), so_far);
  const double variance = std::pow(now.sd(), 2);

  for (data::ItemIndex item = 3; item < 20; ++item) {
    const irt::ItemPosterior& posterior = curves.items()[item];
    const auto expected_variance = [&](double chance_right) {
      double sum = 0.0;
      for (const bool correct : {false, true}) {
        std::vector<irt::Response> responses = so_far;
        responses.emplace_back(item, correct);
        sum += (correct ? chance_right : 1 - chance_right) *
               std::pow(irt::ability_posterior(curves.items(), responses).sd(), 2);
      }
      return sum;
    };
    const auto merit = [&](SelectionRule rule) { return merit_by_rule(rule, tracker, 0).of(item); };
    const double predicted = now.expectation([&](double theta) { return irt::probability(posterior, theta); });
    const double weighted = now.expectation([&](double theta) { return irt::information(posterior, theta); });
    CHECK_THAT(merit(SelectionRule::mfi), WithinAbs(irt::information(posterior, now.mean()), 1e-5));
    CHECK_THAT(merit(SelectionRule::mpwi), WithinAbs(weighted, 1e-5));
    CHECK_THAT(merit(SelectionRule::mepv),
               WithinAbs(variance - expected_variance(irt::probability(posterior, now.mean())), 1e-5));
    CHECK_THAT(merit(SelectionRule::automatic), WithinAbs(1 / expected_variance(predicted) - 1 / variance, 1e-5));
  }
}

TEST_CASE("with guessing, the easier of two equally distant items tells more", "[engine][exam]") {
  const irt::OutcomeTable curves(std::vector{irt::known({.b = 0.3, .c = 0.25}), irt::known({.b = -0.3, .c = 0.25})}, {},
                                 kSelectionParts);
  CHECK(next_item(curves, {}, SelectionRule::mfi, 0) == 1U);
}

TEST_CASE("ties go by the seed", "[engine][exam]") {
  const irt::OutcomeTable curves(std::vector<irt::ItemPosterior>(4), {}, kSelectionParts);
  std::set<data::ItemIndex> picked;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    picked.insert(*next_item(curves, {}, SelectionRule::automatic, seed));
  }
  CHECK(picked.size() == 4);
}

TEST_CASE("a discount is asked only of items that could still win", "[engine][exam]") {
  const std::vector<data::ItemIndex> candidates{1, 2, 3, 4, 5, 6};
  std::vector<data::ItemIndex> asked;
  const auto discount = [&](data::ItemIndex item, double merit) {
    asked.push_back(item);
    return item == 6 ? std::nullopt : std::optional(item == 5 ? merit / 2 : merit);
  };
  const auto own_number = [](data::ItemIndex item) { return item; };
  CHECK(best_item(candidates, {.of = own_number}, 0, discount) == 4U);
  CHECK(asked == std::vector<data::ItemIndex>{6, 5, 4});
}

TEST_CASE("the shortcuts pick the item that weighing every one would", "[engine][exam]") {
  std::vector<data::ItemIndex> candidates(500);
  std::iota(candidates.begin(), candidates.end(), 0U);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const auto fine = [seed](data::ItemIndex item) { return lot(~seed, item); };
    // From a few merits that many items share to one each, and from nearly all items barred to none.
    const auto merit = [&](data::ItemIndex item) {
      return std::floor(fine(item) * static_cast<double>(2 + seed * seed));
    };
    const Discount discount = [seed](data::ItemIndex item, double whole) {
      return item % (1 + seed % 50) == 0 ? std::optional(whole * lot(seed + 1, item)) : std::nullopt;
    };
    const auto best_of_all = [&](const Discount& left) {
      return *std::ranges::max_element(
          candidates, {}, [&](data::ItemIndex item) { return std::pair(left(item, merit(item)), lot(seed, item)); });
    };
    const data::ItemIndex highest = best_of_all([](data::ItemIndex, double whole) { return whole; });
    const auto order = [&](std::span<const data::ItemIndex> items) { return data::vector_of(items, fine); };
    const auto bound = [&](data::ItemIndex item) { return merit(item) + item % 2; };

    INFO(seed);
    CHECK(best_item(candidates, {.of = merit, .order = order}, seed) == highest);
    CHECK(best_item(candidates, {.of = merit, .at_most = bound}, seed) == highest);
    CHECK(best_item(candidates, {.of = merit}, seed, discount) == best_of_all(discount));
    CHECK(best_item(candidates, {.of = merit, .order = order}, seed, discount) == best_of_all(discount));
  }
}

TEST_CASE("the released enumeration names the first rows of the table of rules", "[engine][exam]") {
  for (const SelectionRule rule : {SelectionRule::automatic, SelectionRule::mfi, SelectionRule::mpwi,
                                   SelectionRule::mepv, SelectionRule::random}) {
    CHECK(selection_rule(rule).name == data::name_of(rule));
    CHECK(selection_rule_named(data::name_of(rule)) == rule);
  }
  CHECK_THROWS_WITH(selection_rule_named("best"), tests::Mentions("must be one of: auto, mfi"));
}

}  // namespace
}  // namespace ogive::engine
