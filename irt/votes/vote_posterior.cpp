#include "ogive/irt/votes/vote_posterior.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/interpolators/cardinal_cubic_b_spline.hpp>

#include "ogive/irt/check.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

constexpr double kFarthestDifficulty = 12.0;

/// logit(plain_share(difficulty)) is nearly a straight line, so a coarse spline is exact to 1e-6.
double plain_log_odds(double difficulty) {
  static const auto spline = [] {
    const std::vector<double> nodes = even_nodes(-kFarthestDifficulty - 1.0, kFarthestDifficulty + 1.0, 131);
    const std::vector<double> values = values_at(
        nodes, [](double x) { return std::log(logistic_normal_mean(-x, 1.0) / logistic_normal_mean(x, 1.0)); });
    return boost::math::interpolators::cardinal_cubic_b_spline<double>(values.begin(), values.end(), nodes[0],
                                                                       nodes[1] - nodes[0]);
  }();
  return spline(std::clamp(difficulty, -kFarthestDifficulty, kFarthestDifficulty));
}

/// The inverse of plain_share. The log-odds fall with a slope between 0.82 and 1, so this iteration converges fast.
double plain_difficulty_of(double share) {
  const double target = logit(std::clamp(share, 1e-4, 1.0 - 1e-6));
  double difficulty = -1.15 * target;
  for (int step = 0; step < 5; ++step) {
    difficulty += 1.1 * (plain_log_odds(difficulty) - target);
  }
  return difficulty;
}

}  // namespace

double plain_share(double difficulty) { return logistic(plain_log_odds(difficulty)); }

double vote_log_likelihood(const Votes& votes, double difficulty) {
  const double log_odds = plain_log_odds(difficulty);
  return votes.right * log_odds + votes.total * log_logistic(-log_odds);
}

GridDistribution plain_difficulty_posterior(const Votes& votes, const std::optional<Normal>& prior) {
  check_between("the votes for the key", votes.right, 0.0, votes.total);
  return resolve_density(
      -kFarthestDifficulty, kFarthestDifficulty, {.nodes = 161, .may_widen = false}, [&](double difficulty) {
        return vote_log_likelihood(votes, difficulty) + (prior ? prior->log_kernel(difficulty) : 0.0);
      });
}

VotedItem item_from_votes(const GridDistribution& plain_difficulty, const ItemShape& shape) {
  Range share{.value = plain_difficulty.expectation(plain_share),
              .low = plain_share(plain_difficulty.quantile(0.95)),
              .high = plain_share(plain_difficulty.quantile(0.05))};
  share.value = std::clamp(share.value, share.low, share.high);
  const double guessing = std::min(shape.guessing, 0.7 * share.low);

  // The intercept that gives each share at slope 1; under a tenth of that share is never left to knowledge.
  double mean = 0.0;
  double square = 0.0;
  for (std::size_t node = 0; node < plain_difficulty.nodes.size(); ++node) {
    if (const double weight = plain_difficulty.weights[node]; weight > 1e-12) {
      const double right = plain_share(plain_difficulty.nodes[node]);
      const double intercept = -plain_difficulty_of(std::max(0.1 * right, (right - guessing) / (1.0 - guessing)));
      mean += weight * intercept;
      square += weight * intercept * intercept;
    }
  }

  // At another slope the same share needs the intercept times sqrt((1 + k a^2) / (1 + k)); linearised in the slope.
  const double spread = 1.0 + kLogisticFlattening * shape.slope * shape.slope;
  const double stretch = std::sqrt(spread / (1.0 + kLogisticFlattening));
  const double per_slope = mean * stretch * kLogisticFlattening * shape.slope / spread;
  const double slope_variance = shape.slope_sd * shape.slope_sd;
  return {.item = {.slope = shape.slope,
                   .intercept = mean * stretch,
                   .guessing = guessing,
                   .slope_variance = slope_variance,
                   .intercept_variance =
                       std::max(0.0, square - mean * mean) * stretch * stretch + per_slope * per_slope * slope_variance,
                   .covariance = per_slope * slope_variance},
          .share_right = share};
}

}  // namespace ogive::irt
