#include "ogive/irt/learner_sample.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::irt {

LearnerSample::LearnerSample(const Responses& responses, std::span<const ItemPosterior> items,
                             const std::vector<bool>& usable) {
  constexpr std::size_t kEnoughLearners = 3000;
  constexpr std::size_t kMostAnswers = 150;            // More would slip between the nodes.
  std::vector<Eigen::ArrayXd> rows(2 * items.size());  // Log-probabilities by Response::row, filled on first use.
  const std::size_t stride = std::max<std::size_t>(1, responses.learner_count() / kEnoughLearners);
  for (std::size_t learner = 0; learner < responses.learner_count(); learner += stride) {
    Row sum = Row::Zero();
    std::size_t answers = 0;
    for (const Response response : responses.of(learner)) {
      if (usable[response.item()] && ++answers <= kMostAnswers) {
        Eigen::ArrayXd& row = rows[response.row()];
        if (row.size() == 0) {
          row = nodes_.unaryExpr(
              [&](double theta) { return log_probability(items[response.item()], theta, response.correct()); });
        }
        sum += row;
      }
    }
    if (answers > 0) {
      likelihoods_.push_back(normalised_exp(sum));
    }
  }
}

LearnerSample::Row LearnerSample::normalised_exp(const Row& logarithms) {
  // The floor leaves every learner possible in every population, and products clear of the slow subnormal range.
  const Row weights = (logarithms - logarithms.maxCoeff()).max(-300.0).exp();
  return weights / weights.sum();
}

LearnerSample::Row LearnerSample::density(const Normal& population) const {
  return normalised_exp(nodes_.unaryExpr([&](double theta) { return population.log_kernel(theta); }));
}

double LearnerSample::log_likelihood(const Normal& population) const {
  const Row prior = density(population);
  double sum = 0.0;
  for (const Row& likelihood : likelihoods_) {
    sum += std::log((prior * likelihood).sum());
  }
  return sum;
}

Normal LearnerSample::population() const {
  constexpr double kImaginedLearners = 2.0;
  Normal estimate;
  for (int cycle = 0; cycle < 200 && !likelihoods_.empty(); ++cycle) {
    const Row prior = density(estimate);
    Row pooled = Row::Zero();  // The sum of the learners' posteriors.
    for (const Row& likelihood : likelihoods_) {
      pooled += prior * likelihood * (1.0 / (prior * likelihood).sum());
    }
    const Normal before = estimate;
    estimate.mean = (pooled * nodes_).sum() / pooled.sum();
    const double squares = (pooled * (nodes_ - estimate.mean).square()).sum();
    estimate.sd = std::sqrt((squares + kImaginedLearners) / (pooled.sum() + kImaginedLearners));
    if (std::hypot(estimate.mean - before.mean, estimate.sd - before.sd) < 1e-5) {
      break;
    }
  }
  return estimate;
}

}  // namespace ogive::irt
