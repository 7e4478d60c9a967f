#include "ogive/irt/fit/item_terms.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/fit/priors.hpp"

namespace ogive::irt::em {
namespace {

/// The negative weights of narrow posteriors can leave a very steep item's information slightly indefinite.
void make_semidefinite(Matrix3& matrix) {
  for (Eigen::Index row = 0; row < 3; ++row) {
    matrix(row, row) = std::abs(matrix(row, row)) * (1.0 + 1e-6);
    for (Eigen::Index column = 0; column < row; ++column) {
      const double bound = std::sqrt(matrix(row, row) * matrix(column, column)) * (1.0 - 1e-6);
      matrix(row, column) = matrix(column, row) = std::clamp(matrix(row, column), -bound, bound);
    }
  }
}

Quadratic by_guessing_logit(const ItemEvidence& evidence, double guessing) {
  const Eigen::DiagonalMatrix<double, 3> jacobian(1.0, 1.0, guessing * (1.0 - guessing));
  return {.gradient = jacobian * Vector3(evidence.gradient.data()),
          .information = jacobian * to_matrix(evidence.information) * jacobian};
}

void set_learned_prior(const ItemFacts& facts, const Estimates& estimates, ItemTerms& terms) {
  const ItemPrior& prior = estimates.prior;
  terms.prior_mean = {prior.slope_mean, prior.intercept_mean + facts.intercept_offset, 0.0};
  terms.prior_variance = {prior.slope_sd * prior.slope_sd, prior.intercept_sd * prior.intercept_sd, 0.0};
  if (facts.answers() > 0) {
    terms.tilt = estimates.targeting.rate * (terms.takers_ability - estimates.targeting.takers.mean);
  } else {
    terms.prior_variance[1] = std::pow(whole_intercept_sd(estimates), 2);
  }
  if (facts.guesses) {
    terms.prior_mean[2] = facts.guessing_logit + prior.guessing_shift;
    terms.prior_variance[2] = prior.guessing_sd * prior.guessing_sd;
  }
}

/// Maximum likelihood, but for Beta(5, 17) on c and a wall of -(a / 12)^8 that only a diverging slope ever feels.
void flatten_prior(Prior prior, const ItemPosterior& item, ItemTerms& terms) {
  for (double& variance : terms.prior_variance) {
    variance = variance > 0.0 ? kFlatVariance : 0.0;
  }
  constexpr double kWall = 12.0;
  const double sixth = std::pow(item.slope / kWall, 6) / (kWall * kWall);
  terms.extra.gradient[0] -= 8.0 * sixth * item.slope;
  terms.extra.information(0, 0) += 56.0 * sixth;
  if (const double c = item.guessing; c > 0.0) {
    const bool as_mirt = prior == Prior::mirt;
    terms.extra.gradient[2] += as_mirt ? 4.0 / c - 16.0 / (1.0 - c) : 4.0 - 20.0 * c;
    terms.extra.information(2, 2) += as_mirt ? 4.0 * (1.0 - c) / c + 16.0 * c / (1.0 - c) : 20.0 * c * (1.0 - c);
  }
}

/// The missing information is a first-order figure, which overshoots for wide posteriors: it may take at most 85% of
/// the precision in any direction.
void limit_missing(ItemTerms& terms) {
  constexpr double kMostMissing = 0.85;
  const Matrix3 share = terms.covariance(terms.complete_information()) * terms.missing;
  const double squared_norm = (share * share).trace();
  if (squared_norm > kMostMissing * kMostMissing) {
    terms.missing *= kMostMissing / std::sqrt(squared_norm);
  }
}

/// Treating items and abilities as independent understates the evidence by trace(covariance * missing) / 2. The
/// slope's part of that shrinks with the abilities' variance, so leaving it out would favour steep banks: by a tenth
/// on adaptive logs. This is its derivative by the logarithm of the typical slope.
double coupling_gradient(const ItemPosterior& item, const ItemTerms& terms, double takers_variance) {
  const Vector3 turn_about_takers{1.0, -terms.takers_ability, 0.0};
  const double reliability = std::max(0.0, 1.0 - takers_variance);
  return -reliability * item.slope_variance * turn_about_takers.dot(terms.missing * turn_about_takers);
}

/// Spreads a derivative by the logarithm of the typical slope over the items' own slopes. Stretching the scale moves a
/// negative slope further down, and where the signs are mixed the spread of slopes is their size, not their mean.
double per_unit_of_slope(const ItemPosterior& item, const ItemPrior& prior) {
  const double typical = std::max(prior.slope_mean, prior.slope_sd);
  return std::clamp(4.0 * item.slope / typical, -1.0, 1.0) / typical;
}

ItemTerms terms_of_item(const Problem& problem, const Estimates& estimates, const Expectation& expectation,
                        std::size_t index) {
  const ItemFacts& facts = problem.items[index];
  const ItemPosterior& item = estimates.items[index];
  ItemTerms terms{.at = parameters(item)};
  if (facts.answers() > 0) {
    const ExpectedCounts counts = expectation.counts(index);
    const auto answers = static_cast<double>(facts.answers());
    const double takers_variance = counts.variance_sum / answers;
    if (facts.shape_prior.mean.empty()) {
      const Derivatives derivatives = model_of(item).differentiate(item, kAbilities, counts.rows());
      terms.answers = {.gradient = Vector3(derivatives.gradient.data()),
                       .information = to_matrix(derivatives.information)};
      terms.missing = takers_variance * to_matrix(derivatives.missing);
    } else {
      terms.shape = std::make_shared<ShapeTerms>(
          item, shaped_model_of(item).differentiate_whole(item, kAbilities, counts.rows()), facts.shape_prior,
          !problem.hierarchical() && !facts.one_sided(), takers_variance);
      terms.answers = {.gradient = terms.shape->gradient, .information = terms.shape->information};
      terms.missing = terms.shape->missing;
    }
    terms.takers_ability = (counts.ability_sum - takers_variance * item.slope * terms.answers.gradient[1]) / answers;
    terms.answers.gradient[0] +=
        coupling_gradient(item, terms, takers_variance) * per_unit_of_slope(item, estimates.prior);
    make_semidefinite(terms.answers.information);
  }
  if (facts.anchor) {
    terms.prior_mean = terms.at;
    return terms;
  }

  if (const auto& evidence = problem.options.extra_evidence) {
    terms.extra = by_guessing_logit(evidence(index, item.slope, item.intercept, item.guessing), item.guessing);
  }
  set_learned_prior(facts, estimates, terms);
  if (!problem.hierarchical() && !facts.one_sided()) {
    flatten_prior(problem.options.prior, item, terms);
  }
  limit_missing(terms);
  return terms;
}

}  // namespace

std::vector<ItemTerms> item_terms(const Problem& problem, const Estimates& estimates, const Expectation& expectation) {
  std::vector<ItemTerms> terms(problem.items.size());
  constexpr std::size_t kShapedItemsPerTask = 8;
  const auto take = [&](std::size_t item) { terms[item] = terms_of_item(problem, estimates, expectation, item); };
  if (problem.rows.size() > 2 * terms.size()) {
    parallel_for(terms.size(), kShapedItemsPerTask, take);
  } else {
    for_each_item(terms.size(), take);
  }
  return terms;
}

}  // namespace ogive::irt::em
