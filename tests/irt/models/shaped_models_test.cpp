// The models of whole answers against their formulas, written out plainly in whole_answer_oracle.hpp.
#include <array>

#include "ogive/irt/fit/problem.hpp"
#include "ogive/irt/linking.hpp"
#include "ogive/irt/outcomes/posterior.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/tests/irt/whole_answer_oracle.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::PlainItem;
using tests::WithinAbs;

PlainItem plain_item_of_each_model() {
  return GENERATE(PlainItem{"gpcm", 1.3, {0.4, -0.7, 1.1}}, PlainItem{"graded", 0.9, {-1.2, 0.1, 0.6, 2.0}},
                  PlainItem{"graded", -0.7, {1.0, -0.5}},
                  PlainItem{"nested", 1.2, {0.3}, {0.5, -0.2, -1.0}, {0.4, -0.1, -0.6}});
}

TEST_CASE("the curves of whole answers are those of their formulas, with their information and skew", "[models]") {
  const PlainItem plain = plain_item_of_each_model();
  const ItemPosterior item = plain.posterior();
  constexpr double kNudge = 1e-4;
  for (const double theta : {-2.5, 0.3, 1.7}) {
    const std::vector<double> chances = plain.chances(theta);
    const std::vector<double> above = plain.chances(theta + kNudge);
    const std::vector<double> below = plain.chances(theta - kNudge);
    REQUIRE(chances.size() == model_of(item).outcome_count(item));
    std::vector<double> tabled(chances.size());
    double information = 0.0;
    double skew = 0.0;
    model_of(item).curves(item, {&theta, 1},
                          {.probabilities = tabled, .information = {&information, 1}, .skew = {&skew, 1}});
    for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
      CHECK_THAT(tabled[outcome], WithinAbs(chances[outcome], 1e-12));
      CHECK_THAT(model_of(item).log_probability(item, theta, outcome), WithinAbs(std::log(chances[outcome]), 1e-10));
      if (outcome > 0 || plain.model != "nested") {
        const double rise = (above[outcome] - below[outcome]) / (2.0 * kNudge);
        information -= rise * rise / chances[outcome];
        skew -=
            rise * (above[outcome] - 2.0 * chances[outcome] + below[outcome]) / (kNudge * kNudge) / chances[outcome];
      }
    }
    CHECK_THAT(information, WithinAbs(0.0, 1e-6));
    CHECK_THAT(skew, WithinAbs(0.0, 1e-5));
    CHECK_THAT(log_probability(item, theta, false), WithinAbs(std::log(1.0 - chances[1]), 1e-10));
  }
}

TEST_CASE("steps read back as they were given, and move with the scale", "[models]") {
  const PlainItem plain = plain_item_of_each_model();
  const ItemPosterior item = plain.posterior();
  const ScaleChange change{.stretch = 1.7, .shift = -0.4};
  const ItemPosterior moved = change(item);
  for (std::size_t step = 0; step < steps_of(item).size(); ++step) {
    CHECK_THAT(steps_of(moved)[step], WithinAbs(change(plain.steps[step]), 1e-12));
  }
  for (std::size_t outcome = 0; outcome < plain.chances(0.8).size(); ++outcome) {
    CHECK_THAT(model_of(moved).probability(moved, change(0.8), outcome), WithinAbs(plain.chances(0.8)[outcome], 1e-12));
  }
}

TEST_CASE("the gradient by every parameter of a whole answer matches finite differences", "[models]") {
  const ItemPosterior item = plain_item_of_each_model().posterior();
  NodeRow abilities;
  std::ranges::copy(even_nodes(-4.0, 4.0, kNodeCount), abilities.at.begin());
  std::vector<NodeRow> counts(model_of(item).outcome_count(item));
  std::vector<NodeRow> rows(counts.size());
  model_of(item).tabulate(item, abilities, rows);
  const auto log_likelihood = [&](const ItemPosterior& near) {
    double sum = 0.0;
    for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
      for (std::size_t node = 0; node < kNodeCount; ++node) {
        counts[outcome].at[node] = static_cast<float>((outcome + node) % 3);
        sum += counts[outcome].at[node] * model_of(near).log_probability(near, abilities.at[node], outcome);
      }
    }
    return sum;
  };
  static_cast<void>(log_likelihood(item));
  CHECK_THAT(rows.back().at[5],
             WithinAbs(model_of(item).log_probability(item, abilities.at[5], rows.size() - 1), 1e-5));
  const Eigen::VectorXd gradient = shaped_model_of(item).differentiate_whole(item, abilities, counts).gradient;
  for (Eigen::Index parameter = 0; parameter < gradient.size(); ++parameter) {
    const double rise =
        log_likelihood(em::nudged(item, parameter, 1e-5)) - log_likelihood(em::nudged(item, parameter, -1e-5));
    CHECK_THAT(gradient[parameter], WithinAbs(rise / 2e-5, 1e-3));
  }
}

TEST_CASE("doubt about an item with steps averages its curves over the log-odds", "[models]") {
  const PlainItem plain{"gpcm", 1.0, {0.4, -0.7, 1.1}};
  ItemPosterior item = plain.posterior();
  item.intercept_variance = GENERATE(0.01, 0.3, 4.0);
  const GridDistribution shifts = normal_grid({.sd = std::sqrt(item.intercept_variance)}, 401);
  for (std::size_t outcome = 0; outcome < 4; ++outcome) {
    const double average = shifts.expectation([&](double shift) { return plain.chances(0.5 + shift)[outcome]; });
    CHECK_THAT(model_of(item).probability(item, 0.5, outcome), WithinAbs(average, 2e-4));
  }
}

TEST_CASE("before any response, an item with steps earns the share that it would as right or wrong", "[models]") {
  const ItemPosterior plain = known({.a = 1.2, .b = 0.4});
  const ItemPosterior stepped = in_form(plain, named_model(Model::two_pl), {.steps = 4});
  CHECK(steps_of(stepped).size() == 4);
  CHECK_THAT(expected_share(stepped, -0.6), WithinAbs(probability(plain, -0.6), 1e-12));
  CHECK_THAT(share_right(stepped).value, WithinAbs(share_right(plain).value, 1e-5));
}

TEST_CASE("a posterior from whole answers is that of brute-force integration", "[models]") {
  const std::array<PlainItem, 4> plain{PlainItem{"gpcm", 1.3, {0.4, -0.7, 1.1}},
                                       {"graded", 0.9, {-1.2, 0.1}},
                                       {"nested", 1.2, {0.3}, {0.5, -0.2, -1.0}, {0.4, -0.1, -0.6}},
                                       {"nested", 0.8, {-0.3}, {0.0, 0.1}, {0.5, -0.5}}};
  const std::array<std::size_t, 4> outcomes{3, 0, 4, 0};  // The last is a wrong answer that is not known.
  std::vector<ItemPosterior> items;
  std::vector<Response> answers;
  for (const PlainItem& item : plain) {
    answers.push_back(Response::with_outcome(items.size(), outcomes[items.size()]));
    items.push_back(item.posterior());
  }
  const std::vector<double> nodes = even_nodes(-7.0, 7.0, 701);
  const GridDistribution truth = from_log_weights(
      nodes, values_at(nodes, [&](double theta) { return tests::plain_log_joint(plain, answers, theta); }));
  const OutcomeTable table(items, {}, {.probabilities = true});
  Posterior tabled(table);
  std::ranges::for_each(answers, [&](Response answer) { tabled.update(answer); });
  for (const AbilityEstimate& estimate : {tabled.estimate(), estimate_ability(items, answers).value()}) {
    CHECK_THAT(estimate.ability, WithinAbs(truth.mean(), 1e-4));
    CHECK_THAT(estimate.se, WithinAbs(truth.sd(), 1e-4));
  }
}

}  // namespace
}  // namespace ogive::irt
