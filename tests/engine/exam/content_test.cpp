#include "ogive/engine/exam/content.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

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

}  // namespace
}  // namespace ogive::engine
