#pragma once

#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/quadrature.hpp"

// The models of whole answers in their textbook form, with plain loops in double precision.

namespace ogive::tests {

struct PlainItem {
  std::string model;
  double a = 1.0;
  std::vector<double> steps;  // One for a right-or-wrong or a nested item.
  std::vector<double> wrong_intercepts{};
  std::vector<double> wrong_slopes{};

  /// By outcome.
  [[nodiscard]] std::vector<double> chances(double theta) const {
    std::vector<double> by_score{1.0};
    for (const double step : steps) {
      if (model == "graded") {
        const double reached = 1.0 / (1.0 + std::exp(-a * (theta - step)));
        by_score.back() -= reached;
        by_score.push_back(reached);
      } else {
        by_score.push_back(by_score.back() * std::exp(a * (theta - step)));
      }
    }
    const double total = std::accumulate(by_score.begin(), by_score.end(), 0.0);
    std::vector<double> result{by_score.front() / total, by_score.back() / total};
    for (std::size_t score = 1; score < steps.size(); ++score) {
      result.push_back(by_score[score] / total);
    }
    double weights = 0.0;
    for (std::size_t answer = 0; answer < wrong_slopes.size(); ++answer) {
      weights += std::exp(wrong_intercepts[answer] + wrong_slopes[answer] * theta);
    }
    for (std::size_t answer = 0; answer < wrong_slopes.size(); ++answer) {
      result.push_back(result[0] * std::exp(wrong_intercepts[answer] + wrong_slopes[answer] * theta) / weights);
    }
    return result;
  }

  [[nodiscard]] irt::ItemPosterior posterior() const {
    irt::ItemPosterior item = irt::item_with_steps(irt::step_model_named(model), a, steps);
    if (!wrong_slopes.empty()) {
      item.model = &irt::nested_model;
      item.shape = wrong_intercepts;
      item.shape.insert(item.shape.end(), wrong_slopes.begin(), wrong_slopes.end());
    }
    return item;
  }
};

/// The log of the standard normal density times the chance of the answers.
inline double plain_log_joint(std::span<const PlainItem> items, std::span<const irt::Response> answers, double theta) {
  double sum = -0.5 * theta * theta - 0.5 * std::log(2.0 * std::numbers::pi);
  for (const irt::Response answer : answers) {
    sum += std::log(items[answer.item()].chances(theta)[answer.outcome()]);
  }
  return sum;
}

inline double plain_log_likelihood(std::span<const PlainItem> items, const irt::Responses& log) {
  const irt::GridDistribution grid = irt::normal_grid({}, 41);
  std::vector<double> likelihoods(log.learner_count());
  for (std::size_t node = 0; node < grid.nodes.size(); ++node) {
    std::vector<std::vector<double>> chances;
    for (const PlainItem& item : items) {
      chances.push_back(item.chances(grid.nodes[node]));
    }
    for (std::size_t learner = 0; learner < likelihoods.size(); ++learner) {
      double product = grid.weights[node];
      for (const irt::Response answer : log.of(learner)) {
        product *= chances[answer.item()][answer.outcome()];
      }
      likelihoods[learner] += product;
    }
  }
  return std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0,
                         [](double sum, double likelihood) { return sum + std::log(likelihood); });
}

}  // namespace ogive::tests
