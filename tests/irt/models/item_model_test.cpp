// What every model in the table must satisfy. The truth comes from its log_probability alone, by finite differences.
#include "ogive/irt/item_model.hpp"

#include <array>
#include <vector>

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

constexpr double kStep = 1e-4;

ItemPosterior item_of_each_model() {
  const NamedModel named = GENERATE(from_range(named_models()));
  return {.slope = 1.3, .intercept = -0.4, .guessing = named.guessing ? 0.2 : 0.0, .model = named.item_model};
}

/// With its slope (0), its intercept (1) or the logit of its guessing (2) moved.
ItemPosterior moved(ItemPosterior item, std::size_t parameter, double step) {
  item.slope += parameter == 0 ? step : 0.0;
  item.intercept += parameter == 1 ? step : 0.0;
  item.guessing = parameter == 2 ? logistic(logit(item.guessing) + step) : item.guessing;
  return item;
}

double by_parameter(const ItemPosterior& item, std::size_t parameter, const auto& function) {
  return (function(moved(item, parameter, kStep)) - function(moved(item, parameter, -kStep))) / (2.0 * kStep);
}

double score(const ItemPosterior& item, double theta, std::size_t outcome, std::size_t parameter) {
  return by_parameter(item, parameter,
                      [&](const ItemPosterior& near) { return model_of(near).log_probability(near, theta, outcome); });
}

double chance(const ItemPosterior& item, double theta, std::size_t outcome) {
  return std::exp(model_of(item).log_probability(item, theta, outcome));
}

NodeRow row_of_abilities() {
  NodeRow row;
  std::ranges::copy(even_nodes(-4.0, 4.0, kNodeCount), row.at.begin());
  return row;
}

TEST_CASE("a model's curves sum to 1, and its information and skew are those of their derivatives", "[models]") {
  const ItemPosterior item = item_of_each_model();
  const ItemModel& model = model_of(item);
  const std::array abilities{-2.0, 0.3, 1.5};
  std::vector<double> chances(abilities.size() * model.outcome_count(item));
  std::array<double, 3> information{};
  std::array<double, 3> skew{};
  model.curves(item, abilities, {.probabilities = chances, .information = information, .skew = skew});
  for (std::size_t node = 0; node < abilities.size(); ++node) {
    double total = 0.0;
    for (std::size_t outcome = 0; outcome < model.outcome_count(item); ++outcome) {
      const double before = chance(item, abilities[node] - kStep, outcome);
      const double p = chance(item, abilities[node], outcome);
      const double after = chance(item, abilities[node] + kStep, outcome);
      CHECK_THAT(chances[outcome * abilities.size() + node], WithinAbs(p, 1e-12));
      CHECK_THAT(model.probability(item, abilities[node], outcome), WithinAbs(p, 1e-12));
      const double first = (after - before) / (2.0 * kStep);
      total += p;
      information[node] -= first * first / p;
      skew[node] -= first * (after - 2.0 * p + before) / (kStep * kStep) / p;
    }
    CHECK_THAT(total, WithinAbs(1.0, 1e-12));
    CHECK_THAT(information[node], WithinAbs(0.0, 1e-6));
    CHECK_THAT(skew[node], WithinAbs(0.0, 1e-6));
  }
}

TEST_CASE("a model's share right is the integral of its curve, with that integral's gradient", "[models]") {
  const ItemPosterior item = item_of_each_model();
  const Normal population{.mean = 0.3, .sd = 0.9};
  const auto integral = [grid = normal_grid(population, 201)](const ItemPosterior& near) {
    return grid.expectation([&](double theta) { return chance(near, theta, 1); });
  };
  const Normal log_odds{.mean = item.slope * population.mean + item.intercept, .sd = item.slope * population.sd};
  CHECK_THAT(model_of(item).share_right(item, log_odds), WithinAbs(integral(item), 1e-6));
  const Share share = model_of(item).differentiate_share(item, population);
  CHECK_THAT(share.value, WithinAbs(integral(item), 1e-6));
  CHECK_THAT(share.gradient[0], WithinAbs(by_parameter(item, 0, integral), 1e-6));
  CHECK_THAT(share.gradient[1], WithinAbs(by_parameter(item, 1, integral), 1e-6));
  CHECK_THAT(share.gradient[2] * item.guessing * (1.0 - item.guessing),
             WithinAbs(by_parameter(item, 2, integral), 1e-6));
}

TEST_CASE("one answer's gradient and observed information match finite differences", "[models]") {
  const ItemPosterior item = item_of_each_model();
  for (std::size_t outcome = 0; outcome < model_of(item).outcome_count(item); ++outcome) {
    const Derivatives derivatives = model_of(item).differentiate_answer(item, 0.7, outcome);
    for (std::size_t row = 0; row < 3; ++row) {
      const auto row_score = [&](const ItemPosterior& near) { return score(near, 0.7, outcome, row); };
      CHECK_THAT(derivatives.gradient[row], WithinAbs(row_score(item), 1e-6));
      for (std::size_t column = 0; column < 3; ++column) {
        CHECK_THAT(derivatives.information[row][column], WithinAbs(-by_parameter(item, column, row_score), 1e-6));
      }
    }
  }
}

TEST_CASE("a model's vectorised rows and derivatives agree with plain sums in double precision", "[models]") {
  const ItemPosterior item = item_of_each_model();
  const ItemModel& model = model_of(item);
  const NodeRow abilities = row_of_abilities();
  std::vector<NodeRow> rows(model.outcome_count(item));
  model.tabulate(item, abilities, rows);

  // Outcome k has k + 1 answers at every node.
  std::vector<NodeRow> counts(rows.size());
  const auto answers = static_cast<double>(rows.size() * (rows.size() + 1)) / 2.0;
  Derivatives expected;
  for (std::size_t outcome = 0; outcome < rows.size(); ++outcome) {
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      const double theta = abilities.at[node];
      const double count = counts[outcome].at[node] = static_cast<float>(outcome + 1);
      CHECK_THAT(rows[outcome].at[node], WithinAbs(model.log_probability(item, theta, outcome), 1e-5));
      const auto at = [&](std::size_t parameter) { return score(item, theta, outcome, parameter); };
      const auto by_ability = [&](std::size_t parameter) {
        return (score(item, theta + kStep, outcome, parameter) - score(item, theta - kStep, outcome, parameter)) /
               (2.0 * kStep);
      };
      for (std::size_t row = 0; row < 3; ++row) {
        expected.gradient[row] += count * at(row);
        for (std::size_t column = 0; column < 3; ++column) {
          expected.information[row][column] += answers * chance(item, theta, outcome) * at(row) * at(column);
          expected.missing[row][column] += count * by_ability(row) * by_ability(column);
        }
      }
    }
  }
  const Derivatives tuned = model.differentiate(item, abilities, counts);
  for (std::size_t row = 0; row < 3; ++row) {
    CHECK_THAT(tuned.gradient[row], WithinAbs(expected.gradient[row], 1e-3));
    for (std::size_t column = 0; column < 3; ++column) {
      CAPTURE(item.guessing, row, column);
      CHECK_THAT(tuned.information[row][column], WithinAbs(expected.information[row][column], 1e-3));
      CHECK_THAT(tuned.missing[row][column], WithinAbs(expected.missing[row][column], 1e-3));
    }
  }
}

TEST_CASE("an uncertain item's rows are its log-probabilities averaged over the posterior", "[models]") {
  const ItemPosterior centre = item_of_each_model();
  ItemPosterior item = centre;
  item.intercept_variance = 0.09;
  const NodeRow abilities = row_of_abilities();
  std::vector<NodeRow> rows(model_of(item).outcome_count(item));
  model_of(item).tabulate(item, abilities, rows);
  const GridDistribution shifts = normal_grid({.sd = 0.3});
  for (std::size_t outcome = 0; outcome < rows.size(); ++outcome) {
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      const double average = shifts.expectation([&](double shift) {
        return model_of(item).log_probability(moved(centre, 1, shift), abilities.at[node], outcome);
      });
      CHECK_THAT(rows[outcome].at[node], WithinAbs(average, 2e-4));
    }
  }
}

}  // namespace
}  // namespace ogive::irt
