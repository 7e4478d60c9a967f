#include "ogive/irt/fit/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/fit/priors.hpp"

namespace ogive::irt::em {
namespace {

/// The variance of the scale's log unit and of its origin. Errors in these move all items together, so no item's own
/// information shows them.
struct ScaleDoubt {
  double unit = 0.0;
  double origin = 0.0;
};

/// Free of anchors, the scale is as uncertain as the mean and sd of a sample of this many learners.
ScaleDoubt doubt_from_learners(const Problem& problem, const Estimates& estimates, const LearnerSums& learners,
                               std::span<const ItemTerms> terms) {
  double origin_precision = learners.reliability + 1.0;
  for (const ItemTerms& item : terms) {
    origin_precision += item.at[0] * item.at[0] * item.extra.information(1, 1);
  }
  const double hyperprior = log_scale_pull(problem, estimates.prior.slope_mean).precision;
  return {.unit = 1.0 / (2.0 * learners.squared_reliability + hyperprior), .origin = 1.0 / origin_precision};
}

ScaleDoubt doubt_from_anchors(const Problem& problem, const Estimates& estimates, std::span<const ItemTerms> terms) {
  double unit_precision = log_scale_pull(problem, estimates.population.sd).precision;
  double origin_precision = population_mean_pull(problem, estimates.population.mean).precision;
  for (std::size_t item = 0; item < terms.size(); ++item) {
    if (problem.items[item].anchor) {
      const Matrix3 information = terms[item].observed_information();
      unit_precision += std::pow(terms[item].at[0], 2) * std::max(0.0, information(0, 0));
      origin_precision += std::pow(terms[item].at[0], 2) * std::max(0.0, information(1, 1));
    }
  }
  return {.unit = 1.0 / unit_precision, .origin = 1.0 / origin_precision};
}

/// What the answers say about the prior's mean slope, were the scale certain.
double typical_slope_information(const Problem& problem, std::span<const ItemTerms> terms) {
  Matrix3 sum = Vector3(0.0, 1e-9, 0.0).asDiagonal();
  for (std::size_t item = 0; item < terms.size(); ++item) {
    ItemTerms own = terms[item];
    own.prior_variance[0] = problem.hierarchical() ? own.prior_variance[0] : 0.0;
    const Matrix3 information = own.observed_in_answers();
    if (!problem.items[item].anchor) {
      sum += own.prior_share(information) * own.information_on_prior_axes(information);
    }
  }
  return std::max(0.0, sum(0, 0) - sum(1, 0) * sum(1, 0) / sum(1, 1));
}

double log_slope_se(const Problem& problem, const Estimates& estimates, const LearnerSums& learners,
                    std::span<const ItemTerms> terms) {
  const double slope = estimates.prior.slope_mean;
  const double from_items = slope * slope * typical_slope_information(problem, terms);
  const double from_learners = 2.0 * learners.squared_reliability;
  // With one shared slope the two are views of the same doubt; otherwise the items add their own.
  const double from_both = problem.shared_slope()
                               ? std::min(from_items, from_learners)
                               : from_items * from_learners / std::max(from_items + from_learners, 1e-9);
  return 1.0 / std::sqrt(from_both + log_scale_pull(problem, slope).precision);
}

/// The item's own block of the information matrix, plus the scale's doubt as far as the item's answers pass it on.
Matrix3 approximate_covariance(const ItemTerms& terms, const ScaleDoubt& scale) {
  const Matrix3 own = terms.covariance(terms.observed_information());
  const Matrix3 passed_on = own * terms.observed_in_answers();
  const double squared_slope = terms.at[0] * terms.at[0];
  return own + squared_slope * passed_on * Vector3(scale.unit, scale.origin, 0.0).asDiagonal() * passed_on.transpose();
}

}  // namespace

Covariances covariances(const Problem& problem, const Estimates& estimates, const Expectation& expectation) {
  const std::vector<ItemTerms> terms = item_terms(problem, estimates, expectation);
  Covariances result{.log_slope_se = log_slope_se(problem, estimates, expectation.learners(), terms)};
  const auto exact = exact_covariances(problem, estimates, expectation, terms);
  result.exact = exact.has_value();

  const ScaleDoubt scale = problem.anchored ? doubt_from_anchors(problem, estimates, terms)
                                            : doubt_from_learners(problem, estimates, expectation.learners(), terms);
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const ItemTerms& own = terms[item];
    const bool is_exact = exact && problem.items[item].answers() > 0;
    Matrix3& main = result.items.emplace_back(is_exact ? Matrix3((*exact)[item].topLeftCorner<3, 3>())
                                                       : approximate_covariance(own, scale));
    if (!is_exact && problem.shared_slope()) {
      main(0, 0) = std::pow(estimates.prior.slope_mean * result.log_slope_se, 2);
    }
    Eigen::MatrixXd& whole = result.with_shapes.emplace_back();
    if (is_exact && (*exact)[item].rows() > 3) {
      whole = (*exact)[item];
    } else if (own.shape) {
      // Doubt about the scale leaves a shape alone.
      whole = own.shape->covariance(own.covariance(own.observed_information()));
      whole.topLeftCorner<3, 3>() = main;
    }
  }
  return result;
}

}  // namespace ogive::irt::em
