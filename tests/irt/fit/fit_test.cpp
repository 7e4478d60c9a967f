#include "ogive/irt/fit/fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "fit_oracle.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/tests/irt/simulated_log.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::FitOracle;
using tests::simulated_items;
using tests::simulated_responses;
using tests::WithinAbs;
using tests::WithinRel;

std::vector<ItemPosterior> centres_of(const FitResult& result) {
  std::vector<ItemPosterior> items;
  items.reserve(result.items.size());
  for (const ItemPosterior& item : result.items) {
    items.push_back(known(point_estimate(item)));
  }
  return items;
}

/// The diagonal of a positive definite matrix's inverse, by Gauss-Jordan elimination.
std::vector<double> inverse_diagonal(std::vector<std::vector<double>> matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1.0 / std::exchange(matrix[pivot][pivot], 1.0);
    for (double& value : matrix[pivot]) {
      value *= scale;
    }
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      const double factor = row == pivot ? 0.0 : std::exchange(matrix[row][pivot], 0.0);
      for (std::size_t column = 0; column < matrix.size(); ++column) {
        matrix[row][column] -= factor * matrix[pivot][column];
      }
    }
  }
  std::vector<double> variances(matrix.size());
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    variances[row] = matrix[row][row];
  }
  return variances;
}

/// An exam that gives each learner the items nearest to a running estimate, by difficulties known only roughly.
Responses adaptive_responses(const std::vector<Item>& items, std::size_t learners, int length) {
  Random random(3);
  std::vector<double> believed(items.size());
  std::ranges::transform(items, believed.begin(), [&](const Item& item) { return random.normal(item.b, 0.5); });
  Responses responses(items.size());
  for (std::size_t learner = 0; learner < learners; ++learner) {
    const double ability = random.normal();
    std::vector<double> left = believed;
    std::vector<Response> answers;
    double estimate = 0.0;
    for (int asked = 1; asked <= length; ++asked) {
      const double aim = random.normal(estimate, 0.1);
      const auto next = std::ranges::min_element(left, {}, [aim](double b) { return std::abs(b - aim); });
      const auto item = static_cast<std::size_t>(next - left.begin());
      answers.emplace_back(item, random.chance(probability(items[item], ability)));
      estimate += ((answers.back().correct() ? 1.0 : 0.0) - logistic(estimate - *next)) / (1.0 + 0.25 * asked);
      *next = 1e9;
    }
    responses.add_learner(answers);
  }
  return responses;
}

TEST_CASE("the tuned fit agrees with plain EM in double precision", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(12), 120, 10);
  FitOracle oracle(responses, 25);
  const std::vector<ItemPosterior> expected = oracle.fit_2pl(80);
  const FitResult result = fit(responses, {.prior = Prior::none, .tolerance = 1e-5});

  CHECK(result.converged);
  CHECK(result.iterations < 25);
  CHECK_THAT(result.loglik, WithinAbs(oracle.log_likelihood(expected), 0.005));
  for (std::size_t item = 0; item < expected.size(); ++item) {
    CHECK_THAT(result.items[item].slope, WithinAbs(expected[item].slope, 0.01));
    CHECK_THAT(result.items[item].intercept, WithinAbs(expected[item].intercept, 0.01));
  }
}

TEST_CASE("the 3PL without priors is the mode under Beta(5, 17)", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(12, {.guessing = 0.2}), 1000, 12);
  const FitResult result = fit(responses, {.model = Model::three_pl, .prior = Prior::none, .tolerance = 1e-5});
  FitOracle oracle(responses, 61);
  CHECK_THAT(result.loglik, WithinAbs(oracle.log_likelihood(result.items), 0.005));
  for (std::size_t item = 0; item < result.items.size(); ++item) {
    const auto gradient = oracle.gradient(item, result.items[item]);
    const double c = result.items[item].guessing;
    CHECK_THAT(gradient[0], WithinAbs(0.0, 0.01));
    CHECK_THAT(gradient[1], WithinAbs(0.0, 0.01));
    CHECK_THAT(gradient[2] + 4.0 / c - 16.0 / (1.0 - c), WithinAbs(0.0, 0.05));
  }
}

TEST_CASE("the likelihood stays exact however many answers a learner has", "[irt][fit]") {
  const std::size_t length = GENERATE(1U, 20U, 70U, 300U, 5000U);
  const std::vector<Item> truth = simulated_items(length, {.guessing = GENERATE(0.0, 0.2)});
  std::vector<ItemPosterior> items(length);
  std::ranges::transform(truth, items.begin(), [](const Item& item) { return known(item); });
  const Responses responses = simulated_responses(truth, 3, length);

  const std::vector<double> each = marginal_log_likelihoods(responses, items);
  CAPTURE(length);
  // At 5,000 answers the posterior's sd is a tenth of the fit's node spacing, and about the oracle's.
  CHECK_THAT(std::accumulate(each.begin(), each.end(), 0.0),
             WithinAbs(FitOracle(responses, 401).log_likelihood(items), 0.005));
}

TEST_CASE("a fit to long tests is a maximum on a much finer grid too", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(400), 100, 400);
  const FitResult result = fit(responses, {.prior = Prior::none});
  FitOracle oracle(responses, 161);
  CHECK_THAT(result.loglik, WithinAbs(oracle.log_likelihood(result.items), 0.02));
  double steepest = 0.0;
  for (std::size_t item = 0; item < result.items.size(); ++item) {
    const auto gradient = oracle.gradient(item, result.items[item]);
    steepest = std::max({steepest, std::abs(gradient[0]), std::abs(gradient[1])});
  }
  CHECK(steepest < 0.02);
}

TEST_CASE("exact standard errors match a Hessian by finite differences", "[irt][fit]") {
  const bool guessing = GENERATE(false, true);
  const Responses responses = simulated_responses(simulated_items(5, {.guessing = guessing ? 0.2 : 0.0}), 600, 5);
  const FitResult result =
      fit(responses, {.model = guessing ? Model::three_pl : Model::two_pl, .prior = Prior::none, .tolerance = 1e-5});
  REQUIRE(result.exact_errors);

  const std::size_t width = guessing ? 3 : 2;
  FitOracle oracle(responses, 41);
  const auto gradient_after = [&](std::size_t moved, double step) {
    std::vector<ItemPosterior> items = result.items;
    ItemPosterior& item = items[moved / width];
    *std::array{&item.slope, &item.intercept, &item.guessing}[moved % width] += step;
    oracle.log_likelihood(items);
    std::vector<double> gradient(width * items.size());
    for (std::size_t place = 0; place < gradient.size(); ++place) {
      const double c = items[place / width].guessing;
      gradient[place] = oracle.gradient(place / width, items[place / width])[place % width] +
                        (place % width == 2 ? 4.0 / c - 16.0 / (1.0 - c) : 0.0);
    }
    return gradient;
  };
  const std::vector<double> at_estimate = gradient_after(0, 0.0);
  std::vector<std::vector<double>> information;
  for (std::size_t moved = 0; moved < at_estimate.size(); ++moved) {
    std::vector<double>& row = information.emplace_back(gradient_after(moved, 1e-6));
    std::ranges::transform(at_estimate, row, row.begin(), [](double x, double y) { return (x - y) / 1e-6; });
  }
  const std::vector<double> variances = inverse_diagonal(information);
  for (std::size_t item = 0; item < result.items.size(); ++item) {
    CHECK_THAT(result.errors[item].a, WithinRel(std::sqrt(variances[width * item]), 0.02));
    if (guessing) {
      CHECK_THAT(result.errors[item].c, WithinRel(std::sqrt(variances[width * item + 2]), 0.02));
    } else {
      CHECK_THAT(result.items[item].intercept_variance, WithinRel(variances[width * item + 1], 0.02));
    }
  }
}

TEST_CASE("approximate standard errors are close to exact ones", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(60), 1500, 30);
  FitOptions options{.model = GENERATE(Model::one_pl, Model::two_pl),
                     .prior = GENERATE(Prior::none, Prior::hierarchical)};
  const FitResult exact = fit(responses, options);
  options.exact_errors = false;
  const FitResult approximate = fit(responses, options);
  REQUIRE(exact.exact_errors);
  REQUIRE_FALSE(approximate.exact_errors);
  double widest_gap = 0.0;
  for (std::size_t item = 0; item < exact.items.size(); ++item) {
    widest_gap = std::max({widest_gap, std::abs(approximate.errors[item].a / exact.errors[item].a - 1.0),
                           std::abs(approximate.errors[item].b / exact.errors[item].b - 1.0)});
  }
  CAPTURE(options.model, options.prior);
  CHECK(widest_gap < 0.08);
}

TEST_CASE("Rasch and 1PL are one model on two scales", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(20, {.slope = 1.5, .log_slope_sd = 0.0}), 2000, 20);
  const FitResult rasch = fit(responses, {.model = Model::rasch});
  const FitResult one_pl = fit(responses, {.model = Model::one_pl});
  CHECK_THAT(rasch.loglik, WithinAbs(one_pl.loglik, 1e-6));
  CHECK_THAT(rasch.population.sd, WithinAbs(1.5, 0.1));
  CHECK_THAT(one_pl.items[3].slope, WithinAbs(rasch.population.sd, 1e-9));
  CHECK(rasch.items[3].slope == 1.0);
  CHECK(rasch.errors[3].a == 0.0);
}

TEST_CASE("a thin log teaches the prior, and its intervals cover", "[irt][fit]") {
  const std::vector<Item> truth = simulated_items(1500, {.slope = 0.8});
  const FitResult result = fit(simulated_responses(truth, 1000, 40));  // 27 answers to an item.
  CHECK_THAT(result.prior.slope_mean, WithinRel(0.8 * std::exp(0.045), 3.0 * result.log_slope_se));
  CHECK(result.log_slope_se < 0.05);
  CHECK_THAT(result.prior.slope_sd, WithinAbs(0.26, 0.08));
  CHECK_THAT(result.prior.intercept_sd, WithinAbs(0.79, 0.08));
  double covered = 0.0;
  for (std::size_t item = 0; item < truth.size(); ++item) {
    const double error = result.items[item].intercept - known(truth[item]).intercept;
    covered += std::abs(error) < kZ90 * std::sqrt(result.items[item].intercept_variance) ? 1.0 : 0.0;
  }
  CHECK_THAT(covered / 1500.0, WithinAbs(0.9, 0.03));
}

TEST_CASE("a log of adaptive exams neither flattens nor steepens the bank", "[irt][fit]") {
  const Model model = GENERATE(Model::two_pl, Model::three_pl);
  const std::vector<Item> truth = simulated_items(120, {.guessing = model == Model::three_pl ? 0.2 : 0.0});
  const FitResult result = fit(adaptive_responses(truth, 1500, 25), {.model = model});
  CHECK(result.converged);
  CHECK_THAT(result.prior.slope_mean, WithinRel(1.2 * std::exp(0.045), 0.12));
  CHECK(result.prior.slope_sd > 0.2);
}

TEST_CASE("anchors set the scale and come back untouched", "[irt][fit]") {
  const Model model = GENERATE(Model::rasch, Model::two_pl);
  const std::vector<Item> truth =
      simulated_items(40, {.slope = 1.0, .log_slope_sd = model == Model::rasch ? 0.0 : 0.3});
  FitOptions options{.model = model, .anchors = std::vector<std::optional<ItemPosterior>>(truth.size())};
  for (std::size_t item = 0; item < 15; ++item) {
    options.anchors[item] = known(truth[item]);
  }
  const FitResult result = fit(simulated_responses(truth, 4000, 30, {.mean = 0.8, .sd = 1.3}), options);
  CHECK_THAT(result.population.mean, WithinAbs(0.8, 0.08));
  CHECK_THAT(result.population.sd, WithinAbs(1.3, 0.08));
  CHECK(result.items[0].intercept == options.anchors[0]->intercept);
  for (std::size_t item = 15; item < truth.size(); ++item) {
    CHECK_THAT(point_estimate(result.items[item]).b, WithinAbs(truth[item].b, 4.0 * result.errors[item].b));
  }
}

TEST_CASE("an unseen item gets the prior, with its offset and its guessing", "[irt][fit]") {
  const Responses log = simulated_responses(simulated_items(20, {.guessing = 0.25}), 500, 20);
  Responses responses(21);
  for (std::size_t learner = 0; learner < log.learner_count(); ++learner) {
    responses.add_learner(log.of(learner));
  }
  FitOptions options{
      .model = Model::three_pl, .intercept_offsets = std::vector(21, 0.0), .guessing_means = std::vector(21, 0.25)};
  options.intercept_offsets[20] = -1.0;
  options.guessing_means[20] = 0.5;
  const FitResult result = fit(responses, options);
  const ItemPosterior& unseen = result.items[20];
  CHECK_THAT(unseen.slope, WithinAbs(result.prior.slope_mean, 0.01));
  CHECK_THAT(unseen.intercept, WithinAbs(result.prior.intercept_mean - 1.0, 0.01));
  CHECK_THAT(unseen.guessing, WithinAbs(logistic(result.prior.guessing_shift), 0.01));
  CHECK_THAT(std::sqrt(unseen.slope_variance), WithinAbs(result.prior.slope_sd, 1e-6));
  CHECK_THAT(std::sqrt(unseen.intercept_variance), WithinAbs(result.prior.intercept_sd, 1e-6));
  REQUIRE(result.warnings.size() == 1);
  CHECK(result.warnings[0].kind == FitWarningKind::unseen);
  CHECK(result.warnings[0].items == std::vector<std::size_t>{20});
}

TEST_CASE("extra evidence joins the prior as in a conjugate normal model", "[irt][fit]") {
  const auto measured = [](std::size_t item) { return static_cast<double>(item % 5) - 2.0; };
  FitOptions options;
  options.extra_evidence = [&](std::size_t item, double slope, double intercept, double) {
    // Each measures intercept + 0.5 (slope - 1) with precision 4.
    const double pull = 4.0 * (measured(item) - intercept - 0.5 * (slope - 1.0));
    return ItemEvidence{.gradient = {0.5 * pull, pull, 0.0}, .information = {{{1.0, 2.0, 0.0}, {2.0, 4.0, 0.0}, {}}}};
  };
  const FitResult result = fit(Responses(200), options);
  CHECK(result.converged);
  CHECK_THAT(result.prior.slope_mean, WithinAbs(1.0, 1e-3));

  const double own = std::pow(result.prior.intercept_sd, 2);
  const double share = own / (own + 0.25 * std::pow(result.prior.slope_sd, 2) + 0.25);
  const double mean = result.prior.intercept_mean;
  CHECK_THAT(own, WithinAbs(2.0 - 0.25, 0.1));
  CHECK_THAT(result.items[4].intercept, WithinAbs(mean + share * (2.0 - mean), 1e-3));
  CHECK_THAT(result.items[4].intercept_variance, WithinAbs(own * (1.0 - share), 1e-3));
}

TEST_CASE("a start at the answer saves cycles and changes nothing", "[irt][fit]") {
  const Responses responses = simulated_responses(simulated_items(20), 800, 20);
  const FitResult cold = fit(responses, {.prior = Prior::none});
  const std::vector<ItemPosterior> centres = centres_of(cold);
  const FitResult warm = fit(responses, {.prior = Prior::none, .start = {centres.begin(), centres.end()}});
  CHECK(warm.iterations == 1);
  CHECK_THAT(warm.loglik, WithinAbs(cold.loglik, 1e-3));
}

TEST_CASE("any small log gives a finite fit", "[irt][fit]") {
  int unconverged = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed, 1);
    const std::vector<Item> truth = simulated_items(1 + random.below(12), {.slope = 3.0 * random.uniform()}, seed);
    const Responses responses =
        simulated_responses(truth, random.below(25), random.below(truth.size() + 1), {random.normal(0.0, 2.0)}, seed);
    const FitOptions options{.model = static_cast<Model>(seed % 4),
                             .prior = seed % 5 == 0 ? Prior::none : Prior::hierarchical};
    const FitResult result = fit(responses, options);
    double sum = result.loglik + result.log_slope_se + result.population.sd;
    for (std::size_t item = 0; item < truth.size(); ++item) {
      sum +=
          share_right(result.items[item]).value + result.errors[item].a + result.errors[item].b + result.errors[item].c;
    }
    CAPTURE(seed);
    CHECK(std::isfinite(sum));
    unconverged += options.prior == Prior::hierarchical && !result.converged ? 1 : 0;
  }
  CHECK(unconverged == 0);
}

TEST_CASE("a 3PL converges where far fewer are right than guessing would give", "[irt][fit]") {
  const double share_of_right = GENERATE(0.0, 0.01);
  const std::size_t items = GENERATE(2U, 5U, 10U);
  Responses responses(items);
  Random random(1);
  for (int learner = 0; learner < 300; ++learner) {
    std::vector<Response> answers;
    answers.reserve(items);
    for (std::size_t item = 0; item < items; ++item) {
      answers.emplace_back(item, random.chance(share_of_right));
    }
    responses.add_learner(answers);
  }
  const FitResult result = fit(responses, {.model = Model::three_pl});
  CAPTURE(share_of_right, items);
  CHECK(result.converged);
  CHECK(share_right(point_estimate(result.items[0])) < 0.04);
}

TEST_CASE("options that make no sense are refused by name", "[irt][fit]") {
  const Responses responses(2);
  CHECK_THROWS_WITH(fit(responses, {.max_iterations = 0}), tests::Mentions("max_iterations"));
  CHECK_THROWS_WITH(fit(responses, {.intercept_offsets = {1.0}}), tests::Mentions("1 entries, but there are 2 items"));
  CHECK_THROWS_WITH(fit(responses, {.guessing_means = {0.2, std::numeric_limits<double>::quiet_NaN()}}),
                    tests::Mentions("guessing_means"));
}

}  // namespace
}  // namespace ogive::irt
