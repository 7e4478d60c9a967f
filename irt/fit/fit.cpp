#include "ogive/irt/fit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/fit/acceleration.hpp"
#include "ogive/irt/fit/answer_counts.hpp"
#include "ogive/irt/fit/covariance.hpp"
#include "ogive/irt/fit/expectation.hpp"
#include "ogive/irt/fit/maximisation.hpp"
#include "ogive/irt/fit/warnings.hpp"

namespace ogive::irt {
namespace {

/// EM from the starting values to convergence.
class Iteration {
 public:
  Iteration(const em::Problem& problem, em::Expectation& expectation)
      : problem_(problem), expectation_(expectation), estimates_(em::starting_estimates(problem)) {}

  /// Notes in `result` how the cycles ended, and leaves the expectation at the estimates that it returns.
  em::Estimates run(FitResult& result) {
    const FitOptions& options = problem_.options;
    expectation_.update(estimates_.items, estimates_.groups);
    if (abilities_look_too_alike()) {
      cycle_until(em::Slopes::held, 0.01, std::min(30, options.max_iterations / 2));
    }
    const bool free = problem_.shows_slopes() || !problem_.hierarchical();
    result.converged =
        cycle_until(free ? em::Slopes::free : em::Slopes::held, options.tolerance, options.max_iterations);
    result.iterations = cycles_;
    return std::move(estimates_);
  }

 private:
  /// In adaptive exams everyone gets about half right, so from shares alone all items and all learners look alike,
  /// and EM would settle on slopes near zero. Holding the slopes lets the difficulties spread out first.
  [[nodiscard]] bool abilities_look_too_alike() const {
    const auto learners = static_cast<double>(problem_.learners);
    const em::LearnerSums& sums = expectation_.learners();
    return learners > 0.0 && sums.squared_ability / learners - std::pow(sums.ability / learners, 2) < 0.75;
  }

  bool cycle_until(em::Slopes slopes, double tolerance, int last_cycle) {
    em::Accelerator accelerator;
    em::Damper damper;
    while (cycles_ < last_cycle) {
      em::Cycle cycle = em::maximise(problem_, estimates_, expectation_, slopes);
      const Eigen::VectorXd change = em::scaled_change(estimates_, cycle.estimates, cycle);
      const double largest = change.cwiseAbs().maxCoeff();
      ++cycles_;
      if (problem_.options.progress) {
        problem_.options.progress({.iteration = cycles_, .largest_change = largest});
      }
      if (largest < tolerance) {
        return true;
      }
      if (problem_.hierarchical() && damper.notices_swinging(change)) {
        accelerator = {};
      }
      damper.shorten(estimates_, cycle.estimates);
      estimates_ = cycles_ < last_cycle ? next_start(accelerator, cycle, change) : std::move(cycle.estimates);
      expectation_.update(estimates_.items, estimates_.groups);
    }
    return false;
  }

  /// Extrapolation is drawn to any fixed point, also one that EM is leaving, such as a learned spread of zero. So
  /// with learned priors, a leap that goes back against the cycle's own step is not taken.
  [[nodiscard]] em::Estimates next_start(em::Accelerator& accelerator, const em::Cycle& cycle,
                                         const Eigen::VectorXd& change) const {
    em::Estimates leap = cycle.estimates;
    accelerator.extrapolate(leap, change);
    em::constrain(problem_, leap);
    const bool goes_back = problem_.hierarchical() && change.dot(em::scaled_change(estimates_, leap, cycle)) < 0.0;
    return goes_back ? cycle.estimates : leap;
  }

  const em::Problem& problem_;
  em::Expectation& expectation_;
  em::Estimates estimates_;
  int cycles_ = 0;
};

/// Turning the scale over leaves the likelihood as it is, so take the direction in which most slopes are positive.
void orient(const em::Problem& problem, em::Estimates& estimates, em::Expectation& expectation) {
  double balance = 0.0;
  for (const ItemPosterior& item : estimates.items) {
    balance += std::clamp(item.slope, -0.5, 0.5);
  }
  if (balance >= 0.0 || problem.anchored || problem.hierarchical()) {
    return;
  }
  for (std::size_t item = 0; item < estimates.items.size(); ++item) {
    estimates.items[item].slope *= problem.items[item].one_sided() ? 1.0 : -1.0;
    model_of(estimates.items[item]).move_shape(estimates.items[item].shape, 0.0, -1.0);
  }
  for (Normal& group : estimates.groups) {
    group.mean = -group.mean;
  }
  expectation.update(estimates.items, estimates.groups);
}

/// Moves an item's centre from the standard scale to the one that the population is given on.
ItemPosterior on_reported_scale(const em::Problem& problem, ItemPosterior item, const Normal& population) {
  item.intercept -= item.slope * population.mean / population.sd;
  item.slope = problem.unit_slope() ? 1.0 : item.slope / population.sd;
  model_of(item).move_shape(item.shape, -population.mean / population.sd, 1.0 / population.sd);
  return item;
}

/// By the delta method. A shape that nobody's answers bear on has its prior's doubt.
std::vector<double> shape_errors(const em::Problem& problem, std::size_t index, const ItemPosterior& centre,
                                 const em::Covariances& covariances, const Normal& population) {
  const Eigen::Index size = 3 + std::ssize(centre.shape);
  Eigen::MatrixXd covariance = covariances.with_shapes[index];
  if (covariance.size() == 0) {
    covariance = Eigen::MatrixXd::Zero(size, size);
    covariance.topLeftCorner<3, 3>() = covariances.items[index];
    covariance.diagonal().tail(size - 3) =
        Eigen::VectorXd::Map(problem.items[index].shape_prior.variance.data(), size - 3);
  }
  constexpr double kStep = 1e-7;
  const auto reported = [&](Eigen::Index parameter, double step) -> Eigen::VectorXd {
    const std::vector<double> values = shaped_model_of(centre).reported_shape(
        on_reported_scale(problem, em::nudged(centre, parameter, step), population));
    return Eigen::VectorXd::Map(values.data(), std::ssize(values));
  };
  const Eigen::VectorXd values = reported(0, 0.0);
  Eigen::MatrixXd jacobian(values.size(), size);
  for (Eigen::Index parameter = 0; parameter < size; ++parameter) {
    jacobian.col(parameter) = (reported(parameter, kStep) - values) / kStep;
  }
  const Eigen::VectorXd errors =
      (jacobian * covariance).cwiseProduct(jacobian).rowwise().sum().cwiseMax(0.0).cwiseSqrt();
  return {errors.begin(), errors.end()};
}

void report_item(const em::Problem& problem, const ItemPosterior& centre, em::Matrix3 covariance, FitResult& result) {
  const auto [mean, sd] = result.population;
  const em::Matrix3 jacobian{
      {problem.unit_slope() ? 0.0 : 1.0 / sd, 0.0, 0.0}, {-mean / sd, 1.0, 0.0}, {0.0, 0.0, 1.0}};
  covariance = jacobian * covariance * jacobian.transpose();

  ItemPosterior item = on_reported_scale(problem, centre, result.population);
  em::set_covariance(item, covariance);
  result.errors.push_back({.a = std::sqrt(item.slope_variance),
                           .b = difficulty_se(item),
                           .c = std::sqrt(covariance(2, 2)) * item.guessing * (1.0 - item.guessing)});
  em::set_covariance(item, em::given_guessing(covariance));
  result.items.push_back(item);
}

FitResult solve(const em::Problem& problem, em::Expectation expectation) {
  FitResult result;
  em::Estimates estimates = Iteration(problem, expectation).run(result);
  orient(problem, estimates, expectation);
  const em::Covariances covariances = em::covariances(problem, estimates, expectation);
  result.exact_errors = covariances.exact;
  result.log_slope_se = covariances.log_slope_se;
  result.prior = estimates.prior;
  result.prior.intercept_sd = em::whole_intercept_sd(estimates);
  result.population = estimates.population;
  if (problem.unit_slope()) {
    result.population.sd = estimates.prior.slope_mean;
  }
  for (const Normal& group : estimates.groups) {
    const auto [mean, sd] = result.population;
    result.group_populations.push_back({.mean = mean + sd * group.mean, .sd = sd * group.sd});
  }
  for (std::size_t item = 0; item < problem.items.size(); ++item) {
    if (const auto& anchor = problem.items[item].anchor) {
      result.items.push_back(*anchor);
      result.errors.push_back({.a = std::sqrt(anchor->slope_variance), .b = difficulty_se(*anchor)});
    } else {
      report_item(problem, estimates.items[item], covariances.items[item], result);
      if (!estimates.items[item].shape.empty()) {
        result.errors.back().shape = shape_errors(problem, item, estimates.items[item], covariances, result.population);
      }
    }
  }

  if (problem.hierarchical()) {
    for (ItemPosterior& item : estimates.items) {
      em::set_covariance(item, em::Matrix3::Zero());
    }
    expectation.update(estimates.items, estimates.groups);
  }
  result.loglik = expectation.learners().log_likelihood;
  result.groups = unlinked_groups(problem);
  result.warnings = collect_warnings(problem, result);
  return result;
}

}  // namespace

FitResult fit(const Responses& responses, const FitOptions& options) {
  const em::Problem problem(responses, options);
  return solve(problem, em::Expectation(problem.rows, options.learner_groups));
}

FitResult fit_to_counts(const Responses& responses, const AnswerCounts& counts, FitOptions options) {
  options.exact_errors = false;
  options.learner_groups.clear();
  const em::Problem problem(responses, options);
  std::vector<em::ExpectedCounts> given(problem.items.size());
  for (std::size_t item = 0; item < given.size(); ++item) {
    given[item] = counts.of(item, problem.items[item].answers());
  }
  // Learners who were followed over many answers are each worth nearly one of known ability.
  const auto learners = static_cast<double>(problem.learners);
  return solve(problem, em::Expectation(problem.rows, given,
                                        {.learners = learners,
                                         .squared_ability = learners,
                                         .reliability = learners,
                                         .squared_reliability = learners}));
}

std::vector<double> marginal_log_likelihoods(const Responses& responses, std::span<const ItemPosterior> items,
                                             const Normal& population) {
  em::check_item_count("items", items.size(), responses);
  const em::OutcomeRows rows(responses, items);
  std::vector<NodeRow> table(rows.size());
  em::for_each_item(items.size(), [&](std::size_t item) {
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      const double theta = population.mean + population.sd * em::node_ability(node);
      for (std::size_t outcome = 0; outcome < rows.count(item); ++outcome) {
        table[rows.first(item) + outcome].at[node] =
            static_cast<float>(model_of(items[item]).log_probability(items[item], theta, outcome));
      }
    }
  });
  const em::NodePrior standard;
  std::vector<double> result(responses.learner_count());
  for (std::size_t learner = 0; learner < result.size(); ++learner) {
    result[learner] = em::node_posterior(table, standard, rows.log().of(learner)).log_likelihood;
  }
  return result;
}

}  // namespace ogive::irt
