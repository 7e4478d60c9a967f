#include "ogive/irt/outcomes/outcome_table.hpp"

#include "ogive/irt/item_model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/responses.hpp"
#include "ogive/tests/irt/uncertain_items.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

constexpr TableParts kEveryPart{.log_probabilities = true, .probabilities = true, .information = true, .doubt = true};

TEST_CASE("a known item's rows are its closed form at the population's levels", "[outcomes]") {
  const std::vector items{known({}), known({.a = 1.5, .b = 0.7, .c = 0.2})};
  const OutcomeTable table(items, {.mean = 0.4, .sd = 1.2}, kEveryPart);
  CHECK(table.outcome_count(1) == 2);
  CHECK(table.first_row(1) == Response(1, false).row());
  for (std::size_t node = 0; node < Curve::kNodes; ++node) {
    const double theta = 0.4 + 1.2 * Curve::level(node);
    const double p = 0.2 + 0.8 / (1.0 + std::exp(-1.5 * (theta - 0.7)));
    CHECK_THAT(table.grid().nodes[node], WithinAbs(theta, 1e-12));
    CHECK_THAT(table.probabilities(1).front()[node], WithinAbs(p, 1e-7));
    CHECK_THAT(table.probability(1, 0)[node], WithinAbs(1.0 - p, 1e-7));
    CHECK_THAT(table.log_probability(Response(1, true).row())[node], WithinAbs(std::log(p), 1e-5));
    CHECK_THAT(table.log_probability(Response(1, false).row())[node], WithinAbs(std::log(1.0 - p), 1e-5));
    CHECK_THAT(table.information(1)[node], WithinAbs(2.25 * (1.0 - p) / p * std::pow((p - 0.2) / 0.8, 2), 1e-6));
    CHECK(table.doubt(1)[node] == 0.0F);
  }
}

/// Three outcomes with the chances 0.2, 0.3 and 0.5 at any ability. A table needs nothing else of a model.
class ThreeOutcomes final : public ItemModel {
 public:
  std::size_t outcome_count(const ItemPosterior&) const override { return 3; }
  double probability(const ItemPosterior&, double, std::size_t outcome) const override {
    return std::array{0.2, 0.3, 0.5}.at(outcome);
  }
  void curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const override {
    for (std::size_t place = 0; place < out.probabilities.size(); ++place) {
      out.probabilities[place] = probability(item, 0.0, place / abilities.size());
    }
  }
  double log_probability(const ItemPosterior&, double, std::size_t) const override { return {}; }
  double share_right(const ItemPosterior&, const Normal&) const override { return {}; }
  Share differentiate_share(const ItemPosterior&, const Normal&) const override { return {}; }
  void tabulate(const ItemPosterior&, const NodeRow&, std::span<NodeRow>) const override {}
  Derivatives differentiate(const ItemPosterior&, const NodeRow&, std::span<const NodeRow>) const override {
    return {};
  }
  Derivatives differentiate_answer(const ItemPosterior&, double, std::size_t) const override { return {}; }
};

TEST_CASE("an item with three outcomes takes three rows, and moves the next item's along", "[outcomes]") {
  const ThreeOutcomes model;
  const std::vector<ItemPosterior> items{{}, {.model = &model}, {.slope = 0.0, .intercept = logit(0.9)}};
  const OutcomeTable table(items, {}, kEveryPart);
  CHECK(table.outcome_count(1) == 3);
  CHECK(table.probabilities(1).size() == 2);
  CHECK(table.first_row(2) == 5);
  for (std::size_t outcome = 0; outcome < 3; ++outcome) {
    const double chance = model.probability({}, 0.0, outcome);
    CHECK_THAT(table.probability(1, outcome)[7], WithinAbs(chance, 1e-6));
    CHECK_THAT(table.log_probability(2 + outcome)[7], WithinAbs(std::log(chance), 1e-6));
  }
  CHECK_THAT(table.probabilities(2).front()[7], WithinAbs(0.9, 1e-6));
  CHECK_THAT(table.log_probability(5)[7], WithinAbs(std::log(0.1), 1e-6));
}

TEST_CASE("a run of like items has the rows that each has alone", "[outcomes]") {
  const ThreeOutcomes model;
  const ItemPosterior three{.model = &model};
  const ItemPosterior doubtful{.intercept_variance = 0.5};
  const std::vector<ItemPosterior> items{three, three, three, {}, {}, doubtful, doubtful};
  const OutcomeTable table(items, {}, kEveryPart);
  for (std::size_t item = 0; item < items.size(); ++item) {
    const OutcomeTable alone(std::vector{items[item]}, {}, kEveryPart);
    CHECK(table.information(item).values == alone.information(0).values);
    CHECK(table.doubt(item).values == alone.doubt(0).values);
    for (std::size_t outcome = 0; outcome < alone.outcome_count(0); ++outcome) {
      CHECK(table.probability(item, outcome).values == alone.probability(0, outcome).values);
      CHECK(table.log_probability(table.first_row(item) + outcome).values == alone.log_probability(outcome).values);
    }
  }
}

TEST_CASE("a little doubt about an item gives the variance of its curve over the posterior", "[outcomes]") {
  const std::vector<ItemPosterior> items{{.intercept = 0.5, .guessing = 0.2, .intercept_variance = 0.04}};
  const OutcomeTable table(items, {}, {.doubt = true});
  for (const double level : {-1.0, 0.0, 1.0}) {
    const GridDistribution log_odds = normal_grid({.mean = level + 0.5, .sd = 0.2});
    const double mean = log_odds.expectation(logistic);
    const double variance = log_odds.expectation([&](double z) { return std::pow(0.8 * (logistic(z) - mean), 2); });
    CHECK_THAT(table.doubt(0).at(level) / variance, WithinAbs(1.0, 0.02));
  }
}

TEST_CASE("a cliff of an item rules no level out", "[outcomes]") {
  const OutcomeTable table(std::vector{known({.a = 500.0})}, {}, kEveryPart);
  CHECK_THAT(table.log_probability(0).values.back(), WithinAbs(-30.0, 1e-3));
  CHECK_THAT(table.log_probability(1).values.front(), WithinAbs(-30.0, 1e-3));
  CHECK(table.probability(0, 0).values.back() >= 1e-7F);
  CHECK(table.probability(0, 1).values.front() >= 1e-7F);
  CHECK(std::isnormal(table.information(0).values.front()));
}

TEST_CASE("an item's curves depend neither on the bank's size nor on the other parts", "[outcomes]") {
  Random random(1);
  const std::vector<ItemPosterior> items = tests::uncertain_items(5000, random);
  const OutcomeTable whole(items, {}, kEveryPart);
  const auto last = std::span(items).last(1);
  CHECK(OutcomeTable(last, {}, {.log_probabilities = true}).log_probability(1).values ==
        whole.log_probability(9999).values);
  CHECK(OutcomeTable(last, {}, {.probabilities = true}).probability(0, 1).values == whole.probability(4999, 1).values);
  CHECK(OutcomeTable(last, {}, {.information = true}).information(0).values == whole.information(4999).values);
}

}  // namespace
}  // namespace ogive::irt
