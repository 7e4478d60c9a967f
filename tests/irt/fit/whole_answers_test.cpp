#include <Eigen/LU>

#include "ogive/irt/fit/model_choice.hpp"
#include "ogive/tests/irt/whole_answer_oracle.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::PlainItem;

/// Every third item is right or wrong.
std::vector<PlainItem> whole_answer_bank(const std::string& model, std::size_t size, double wrong_slope = 0.7) {
  Random random(5);
  std::vector<PlainItem> bank;
  for (std::size_t number = 0; number < size; ++number) {
    const double b = random.normal(0.0, 0.5);
    PlainItem& item = bank.emplace_back(PlainItem{model, 0.9 + 0.6 * random.uniform(), {b}});
    if (number % 3 != 0 && model == "nested") {
      item.wrong_intercepts = {0.4, 0.0, -0.4};
      item.wrong_slopes = {-wrong_slope, wrong_slope, 0.0};
    } else if (number % 3 != 0) {
      item.steps = number % 3 == 1 ? std::vector{b - 0.6, b + 0.6} : std::vector{b - 1.0, b, b + 1.0};
    }
  }
  return bank;
}

Responses whole_answer_log(const std::vector<PlainItem>& bank, std::size_t learners) {
  Responses log(bank.size());
  for (std::size_t learner = 0; learner < learners; ++learner) {
    Random random(9, learner);
    const double theta = random.normal();
    std::vector<Response> answers;
    for (std::size_t item = 0; item < bank.size(); ++item) {
      const std::vector<double> chances = bank[item].chances(theta);
      std::size_t outcome = chances.size() - 1;
      for (double left = random.uniform(); outcome > 0 && (left -= chances[outcome]) > 0.0;) {
        --outcome;
      }
      answers.push_back(Response::with_outcome(item, outcome));
    }
    log.add_learner(answers);
  }
  return log;
}

FitOptions options_for(const std::vector<PlainItem>& bank, Prior prior) {
  FitOptions options{.model = parse_model(bank.front().model).value(), .prior = prior, .tolerance = 1e-5};
  for (const PlainItem& item : bank) {
    options.forms.push_back({item.steps.size(), std::vector<WrongAnswer>(item.wrong_slopes.size())});
  }
  return options;
}

std::vector<PlainItem> as_fitted(std::vector<PlainItem> bank, const FitResult& result) {
  for (std::size_t index = 0; index < bank.size(); ++index) {
    const ItemPosterior& item = result.items[index];
    const std::vector<double> curves = wrong_answer_curves(item);
    const auto middle = curves.begin() + std::ssize(curves) / 2;
    bank[index] = {bank[index].model,
                   item.slope,
                   steps_of(item).empty() ? std::vector{point_estimate(item).b} : steps_of(item),
                   {curves.begin(), middle},
                   {middle, curves.end()}};
  }
  return bank;
}

/// Each item's a, then its steps, then its wrong answers' slopes.
std::vector<double*> parameters_of(std::vector<PlainItem>& bank) {
  std::vector<double*> parameters;
  for (PlainItem& item : bank) {
    parameters.push_back(&item.a);
    for (std::vector<double>* values : {&item.steps, &item.wrong_slopes}) {
      for (double& value : *values) {
        parameters.push_back(&value);
      }
    }
  }
  return parameters;
}

TEST_CASE("a fit of whole answers is the maximum of the plain likelihood", "[fit]") {
  const std::vector<PlainItem> truth = whole_answer_bank(GENERATE("gpcm", "graded", "nested"), 6);
  const Responses log = whole_answer_log(truth, 400);
  const FitResult result = fit(log, options_for(truth, Prior::none));
  REQUIRE(result.converged);
  std::vector<PlainItem> fitted = as_fitted(truth, result);
  CHECK_THAT(result.loglik, tests::WithinAbs(tests::plain_log_likelihood(fitted, log), 0.01));
  for (double* parameter : parameters_of(fitted)) {
    *parameter += 1e-3;
    const double above = tests::plain_log_likelihood(fitted, log);
    *parameter -= 2e-3;
    const double below = tests::plain_log_likelihood(fitted, log);
    *parameter += 1e-3;
    CHECK_THAT((above - below) / 2e-3, tests::WithinAbs(0.0, 0.08));
  }
}

TEST_CASE("the standard errors of steps are those of the plain likelihood's curvature", "[fit]") {
  const std::vector<PlainItem> truth = whole_answer_bank(GENERATE("gpcm", "graded"), 3);
  const Responses log = whole_answer_log(truth, 250);
  const FitResult result = fit(log, options_for(truth, Prior::none));
  REQUIRE(result.exact_errors);
  std::vector<PlainItem> fitted = as_fitted(truth, result);
  const std::vector<double*> parameters = parameters_of(fitted);
  const auto moved = [&](std::size_t first, double by, std::size_t second, double and_by) {
    *parameters[first] += by;
    *parameters[second] += and_by;
    const double value = tests::plain_log_likelihood(fitted, log);
    *parameters[first] -= by;
    *parameters[second] -= and_by;
    return value;
  };
  constexpr double h = 1e-3;
  Eigen::MatrixXd information(parameters.size(), parameters.size());
  for (Eigen::Index i = 0; i < information.rows(); ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) {
      information(i, j) = information(j, i) =
          (moved(i, h, j, -h) + moved(i, -h, j, h) - moved(i, h, j, h) - moved(i, -h, j, -h)) / (4.0 * h * h);
    }
  }
  const Eigen::VectorXd expected = information.inverse().diagonal().cwiseSqrt();
  Eigen::Index next = 0;
  for (const ItemErrors& errors : result.errors) {
    CHECK_THAT(errors.a / expected[next++], tests::WithinAbs(1.0, 0.02));
    for (const double error : errors.shape.empty() ? std::vector{errors.b} : errors.shape) {
      CHECK_THAT(error / expected[next++], tests::WithinAbs(1.0, 0.02));
    }
  }
}

TEST_CASE("the quick standard errors of steps are near the exact ones on a test of ordinary length", "[fit]") {
  const std::vector<PlainItem> truth = whole_answer_bank(GENERATE("gpcm", "graded"), 21);
  const Responses log = whole_answer_log(truth, 800);
  FitOptions options = options_for(truth, Prior::none);
  const FitResult exact = fit(log, options);
  options.exact_errors = false;
  const FitResult quick = fit(log, options);
  REQUIRE(exact.exact_errors);
  for (std::size_t item = 0; item < truth.size(); ++item) {
    for (std::size_t step = 0; step < exact.errors[item].shape.size(); ++step) {
      CHECK_THAT(quick.errors[item].shape[step] / exact.errors[item].shape[step], tests::WithinAbs(1.0, 0.1));
    }
  }
}

TEST_CASE("with the usual priors, a fit of whole answers recovers the simulated curves", "[fit]") {
  const std::vector<PlainItem> truth = whole_answer_bank(GENERATE("gpcm", "graded", "nested"), 15);
  const FitResult result = fit(whole_answer_log(truth, 4000), options_for(truth, Prior::hierarchical));
  REQUIRE(result.converged);
  const std::vector<PlainItem> fitted = as_fitted(truth, result);
  for (std::size_t item = 0; item < truth.size(); ++item) {
    for (const double theta : {-1.5, 0.0, 1.5}) {
      const std::vector<double> chances = truth[item].chances(theta);
      for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
        CHECK_THAT(fitted[item].chances(theta)[outcome], tests::WithinAbs(chances[outcome], 0.06));
      }
    }
  }
}

TEST_CASE("the nested model is chosen only where wrong answers depend on ability", "[fit]") {
  const double wrong_slope = GENERATE(0.0, 0.7);
  const std::vector<PlainItem> truth = whole_answer_bank("nested", 15, wrong_slope);
  const ModelChoice choice = choose_model(whole_answer_log(truth, 600), options_for(truth, Prior::hierarchical));
  CHECK(named_model(choice.model).wrong_answers == (wrong_slope > 0.0));
  CHECK(named_model(choice.evidence.back().model).wrong_answers);
}

TEST_CASE("any small log of whole answers gives a finite result", "[fit]") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    FitOptions options{.model = static_cast<Model>(seed % named_models().size()),
                       .prior = seed % 2 == 0 ? Prior::none : Prior::hierarchical,
                       .max_iterations = 30};
    for (std::size_t count = 1 + random.below(4); count > 0; --count) {
      options.forms.push_back({1 + random.below(2) * random.below(8), std::vector<WrongAnswer>(random.below(5))});
    }
    Responses log(options.forms.size());
    for (std::size_t count = random.below(12); count > 0; --count) {
      std::vector<Response> answers;
      for (std::size_t item = random.below(2); item < options.forms.size(); ++item) {
        answers.push_back(Response::with_outcome(item, random.below(7)));
      }
      log.add_learner(answers);
    }
    const FitResult result = fit(log, options);
    CAPTURE(seed);
    CHECK(std::isfinite(result.loglik));
    for (std::size_t item = 0; item < result.items.size(); ++item) {
      const std::vector<double>& errors = result.errors[item].shape;
      CHECK(std::isfinite(information(result.items[item], 0.5) + std::reduce(errors.begin(), errors.end())));
    }
  }
}

}  // namespace
}  // namespace ogive::irt
