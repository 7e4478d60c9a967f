#include "ogive/irt/learner_sample.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace ogive::irt {

LearnerSample::LearnerSample(const Responses& responses, std::span<const ItemPosterior> items,
                             const std::vector<bool>& usable)
    : nodes_(even_nodes(-8.0, 8.0, 81)) {
  constexpr std::size_t kEnoughLearners = 3000;
  constexpr std::size_t kMostAnswers = 150;                 // More would slip between the nodes.
  std::vector<std::vector<double>> rows(2 * items.size());  // Log-probabilities by Response::row, filled on first use.
  const std::size_t stride = std::max<std::size_t>(1, responses.learner_count() / kEnoughLearners);
  for (std::size_t learner = 0; learner < responses.learner_count(); learner += stride) {
    std::vector<double> sum(nodes_.size());
    std::size_t answers = 0;
    for (const Response response : responses.of(learner)) {
      if (usable[response.item()] && ++answers <= kMostAnswers) {
        std::vector<double>& row = rows[response.row()];
        for (std::size_t node = row.size(); node < nodes_.size(); ++node) {
          row.push_back(log_probability(items[response.item()], nodes_[node], response.correct()));
        }
        std::ranges::transform(sum, row, sum.begin(), std::plus());
      }
    }
    if (answers > 0) {
      likelihoods_.push_back(from_log_weights(nodes_, sum).weights);
    }
  }
}

std::vector<double> LearnerSample::density(const Normal& population) const {
  std::vector<double> log_density(nodes_.size());
  std::ranges::transform(nodes_, log_density.begin(),
                         [&](double theta) { return std::max(-300.0, population.log_kernel(theta)); });
  return from_log_weights(nodes_, log_density).weights;
}

double LearnerSample::log_likelihood(const Normal& population) const {
  const std::vector<double> prior = density(population);
  double sum = 0.0;
  for (const std::vector<double>& likelihood : likelihoods_) {
    sum += std::log(std::inner_product(prior.begin(), prior.end(), likelihood.begin(), 0.0));
  }
  return sum;
}

Normal LearnerSample::population() const {
  constexpr double kImaginedLearners = 2.0;
  Normal estimate;
  for (int cycle = 0; cycle < 200 && !likelihoods_.empty(); ++cycle) {
    const std::vector<double> prior = density(estimate);
    GridDistribution pooled{nodes_, std::vector<double>(nodes_.size())};
    const auto learners = static_cast<double>(likelihoods_.size());
    for (const std::vector<double>& likelihood : likelihoods_) {
      const double share = 1.0 / (learners * std::inner_product(prior.begin(), prior.end(), likelihood.begin(), 0.0));
      for (std::size_t node = 0; node < nodes_.size(); ++node) {
        pooled.weights[node] += share * prior[node] * likelihood[node];
      }
    }
    const Normal before = estimate;
    estimate = {pooled.mean(),
                std::sqrt((learners * std::pow(pooled.sd(), 2) + kImaginedLearners) / (learners + kImaginedLearners))};
    if (std::hypot(estimate.mean - before.mean, estimate.sd - before.sd) < 1e-5) {
      break;
    }
  }
  return estimate;
}

}  // namespace ogive::irt
