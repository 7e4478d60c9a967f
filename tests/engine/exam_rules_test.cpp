#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "ogive/engine/exam/content.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/exam/selection.hpp"
#include "ogive/engine/exam/shuffle.hpp"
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

AbilityTracker tracker_after(const CurveTable& curves, std::span<const irt::Response> responses) {
  AbilityTracker tracker(curves);
  for (const irt::Response response : responses) {
    tracker.update(response);
  }
  return tracker;
}

/// The most that any domain strays from its share, at any length, when the open domains are drawn at random.
double worst_content_gap(const std::vector<double>& shares, std::optional<int> fixed_length, irt::Random& random) {
  ContentBalance balance(shares, fixed_length.value_or(60),
                         fixed_length ? apportion(shares, *fixed_length, 1) : std::vector<int>{});
  std::vector<int> counts(shares.size());
  double worst = 0.0;
  for (int length = 1; length <= fixed_length.value_or(60); ++length) {
    const std::vector<std::size_t> open = balance.open_domains();
    const std::size_t next = open.empty() ? balance.domains_by_need().front() : open[random.below(open.size())];
    balance.count(next);
    ++counts[next];
    for (std::size_t domain = 0; domain < shares.size(); ++domain) {
      worst = std::max(worst, std::abs(counts[domain] - shares[domain] * length));
    }
  }
  if (fixed_length) {
    CHECK(counts == apportion(shares, *fixed_length, 1));
  }
  return worst;
}

data::Item item_with_options(const std::vector<std::string>& texts) {
  data::Item item{.text = {"Which is a good idea?"}};
  for (const std::string& text : texts) {
    item.options.push_back({.text = {text}});
  }
  return item;
}

std::set<std::string> orders_over_seeds(const std::vector<std::string>& options) {
  std::set<std::string> orders;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    orders.insert(shuffled_order(item_with_options(options), seed));
  }
  return orders;
}

}  // namespace

TEST_CASE("the tracked ability agrees with scoring from scratch", "[engine][exam]") {
  irt::Random random(1);
  for (const std::size_t length : {1, 5, 30, 200, 1500}) {
    const CurveTable curves(uncertain_3pl_items(length, random), {.mean = 0.4, .sd = 1.2});
    for (const double ability : {-20.0, -1.0, 0.5, 20.0}) {
      std::vector<irt::Response> responses;
      for (std::size_t item = 0; item < length; ++item) {
        responses.emplace_back(item, random.chance(irt::probability(curves.items()[item], ability)));
      }
      const irt::GridDistribution exact = irt::ability_posterior(curves.items(), responses, curves.population());
      const irt::AbilityEstimate tracked = tracker_after(curves, responses).estimate();
      CHECK_THAT(tracked.ability, WithinAbs(exact.mean(), 1e-3));
      CHECK_THAT(tracked.se, WithinAbs(exact.sd(), 1e-3));
    }
  }
}

TEST_CASE("options whose author fixed their order are never shuffled", "[engine][exam]") {
  data::Item item = item_with_options({"first", "second", "third"});
  CHECK(shuffled_order(item, 1).size() == 3);
  item.keeps_order = true;
  CHECK(shuffled_order(item, 1).empty());
}

TEST_CASE("a right answer to a cliff of an item leaves half a normal", "[engine][exam]") {
  const CurveTable curves({irt::known({.a = 50.0})}, {});
  const irt::AbilityEstimate estimate = tracker_after(curves, std::vector<irt::Response>{{0, true}}).estimate();
  CHECK_THAT(estimate.ability, WithinAbs(std::sqrt(2.0 / std::numbers::pi), 2e-3));
  CHECK_THAT(estimate.se, WithinAbs(std::sqrt(1.0 - 2.0 / std::numbers::pi), 2e-3));
}

TEST_CASE("each rule's merit is what its definition gives by brute force", "[engine][exam]") {
  irt::Random random(2);
  const CurveTable curves(uncertain_3pl_items(20, random), {});
  const std::vector<irt::Response> so_far{{0, true}, {1, false}, {2, true}};
  const AbilityTracker tracker = tracker_after(curves, so_far);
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
  const CurveTable curves({irt::known({.b = 0.3, .c = 0.25}), irt::known({.b = -0.3, .c = 0.25})}, {});
  CHECK(next_item(curves, {}, SelectionRule::mfi, 0) == 1U);
}

TEST_CASE("ties go by the seed", "[engine][exam]") {
  const CurveTable curves(std::vector<irt::ItemPosterior>(4), {});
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

TEST_CASE("a length is split by largest remainders", "[engine][exam]") {
  CHECK(apportion(std::vector{0.9, 0.05, 0.05}, 20, 0) == std::vector{18, 1, 1});
  CHECK(apportion(std::vector{34.0 / 101, 34.0 / 101, 33.0 / 101}, 20, 0) == std::vector{7, 7, 6});
  CHECK(apportion(std::vector{0.0, 1.0}, 3, 0) == std::vector{0, 3});
}

TEST_CASE("whichever open domain comes next, none is ever a whole question off its share", "[engine][exam]") {
  irt::Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<double> shares(2 + random.below(8));
    std::ranges::generate(shares, [&] { return 1.0 + static_cast<double>(random.below(trial % 2 == 0 ? 5 : 40)); });
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::ranges::for_each(shares, [total](double& share) { share /= total; });
    CHECK(worst_content_gap(shares, std::nullopt, random) < 1.0 - 1e-9);
    // Ending on the largest remainders can force a small domain in a little early.
    CHECK(worst_content_gap(shares, 1 + static_cast<int>(random.below(60)), random) < 1.5);
  }
}

TEST_CASE("a miss comes back at growing intervals until it is learned", "[engine][exam]") {
  constexpr data::Time kDay = 86'400;
  data::Bank bank;
  bank.put(1, {.id = "missed"});
  bank.put(2, {.id = "known"});
  std::vector<data::Response> history{{.item = 0, .time = 0}, {.item = 1, .outcome = data::Outcome::right, .time = 0}};
  data::Time now = 0;
  for (const data::Time days : {0, 1, 3, 7, 21}) {
    now += days * kDay;
    CHECK(due_for_review(bank, history, now - 1).empty());
    CHECK(due_for_review(bank, history, now) == std::vector<data::ItemIndex>{0});
    history.push_back({.item = 0, .outcome = data::Outcome::right, .time = now});
  }
  CHECK(due_for_review(bank, history, now + 1000 * kDay).empty());
  history.push_back({.item = 0, .time = now});
  CHECK(due_for_review(bank, history, now).size() == 1);
}

TEST_CASE("shuffling leaves options that speak of the others in place", "[engine][exam]") {
  using Orders = std::set<std::string>;
  CHECK(orders_over_seeds({"A cache", "A queue", "Use all the data", "Vitamin C"}).size() == 24);
  CHECK(orders_over_seeds({"x", "y", "All of the above", "None of these."}) == Orders{"ABCD", "BACD"});
  CHECK(orders_over_seeds({"x", "y", "Both", "z"}) == Orders{"ABCD", "BACD"});
  for (const char* citing : {"Both A and B", "A, B", "(a) and (b)", "B only", "Option A, with a cache"}) {
    CHECK(orders_over_seeds({"x", "y", citing, "z"}) == Orders{""});
  }
}

TEST_CASE("labels translate both ways, and an outdated order is dropped", "[engine][exam]") {
  const data::Item item = item_with_options({"w", "x", "y", "z"});
  const OptionOrder order(item, "CADB");
  CHECK(order.in_bank(*data::Choice::parse("AD")).letters() == "BC");
  CHECK(order.as_shown(*data::Choice::parse("BC")).letters() == "AD");
  CHECK_FALSE(OptionOrder(item, "CAB").is_shuffled());
}

}  // namespace ogive::engine
