#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::tests {

/// The textbook calculation that the tuned one must agree with: doubles, any number of nodes over +-6, one thread.
class FitOracle {
 public:
  FitOracle(const irt::Responses& responses, std::size_t nodes)
      : responses_(responses), grid_(irt::normal_grid({}, nodes)) {}

  /// Also takes the E-step.
  double log_likelihood(const std::vector<irt::ItemPosterior>& items) {
    const std::size_t nodes = grid_.nodes.size();
    std::vector table(2 * items.size(), std::vector<double>(nodes));
    for (std::size_t row = 0; row < table.size(); ++row) {
      for (std::size_t node = 0; node < nodes; ++node) {
        const double right = chance(items[row / 2], grid_.nodes[node]);
        table[row][node] = std::log(row % 2 == 1 ? right : 1.0 - right);
      }
    }
    counts_.assign(table.size(), std::vector<double>(nodes));
    double total = 0.0;
    for (std::size_t learner = 0; learner < responses_.learner_count(); ++learner) {
      std::vector<double> posterior(nodes);
      for (const irt::Response response : responses_.of(learner)) {
        add(table[response.row()], 1.0, posterior);
      }
      const double top = std::ranges::max(posterior);
      double mass = 0.0;
      for (std::size_t node = 0; node < nodes; ++node) {
        mass += posterior[node] = grid_.weights[node] * std::exp(posterior[node] - top);
      }
      total += top + std::log(mass);
      for (const irt::Response response : responses_.of(learner)) {
        add(posterior, 1.0 / mass, counts_[response.row()]);
      }
    }
    return total;
  }

  /// Of the last log_likelihood, by an item's slope, intercept and c (Fisher's identity).
  [[nodiscard]] std::array<double, 3> gradient(std::size_t index, const irt::ItemPosterior& item) const {
    std::array<double, 3> sum{};
    for (std::size_t node = 0; node < grid_.nodes.size(); ++node) {
      const double right = chance(item, grid_.nodes[node]);
      const double knows = (right - item.guessing) / (1.0 - item.guessing);
      const double by_chance = counts_[2 * index + 1][node] / right - counts_[2 * index][node] / (1.0 - right);
      sum[0] += by_chance * knows * (1.0 - right) * grid_.nodes[node];
      sum[1] += by_chance * knows * (1.0 - right);
      sum[2] += by_chance * (1.0 - knows);
    }
    return sum;
  }

  /// Plain EM for the 2PL, with one Newton step for each item in a cycle.
  std::vector<irt::ItemPosterior> fit_2pl(int cycles) {
    std::vector<irt::ItemPosterior> items(responses_.item_count());
    for (int cycle = 0; cycle < cycles; ++cycle) {
      log_likelihood(items);
      for (std::size_t index = 0; index < items.size(); ++index) {
        std::array<double, 3> moments{};
        for (std::size_t node = 0; node < grid_.nodes.size(); ++node) {
          const double theta = grid_.nodes[node];
          const double right = chance(items[index], theta);
          const double weight = (counts_[2 * index][node] + counts_[2 * index + 1][node]) * right * (1.0 - right);
          moments = {moments[0] + weight, moments[1] + weight * theta, moments[2] + weight * theta * theta};
        }
        const std::array<double, 3> score = gradient(index, items[index]);
        const double determinant = moments[0] * moments[2] - moments[1] * moments[1];
        items[index].slope += (moments[0] * score[0] - moments[1] * score[1]) / determinant;
        items[index].intercept += (moments[2] * score[1] - moments[1] * score[0]) / determinant;
      }
    }
    return items;
  }

 private:
  static double chance(const irt::ItemPosterior& item, double theta) {
    return item.guessing + (1.0 - item.guessing) / (1.0 + std::exp(-item.slope * theta - item.intercept));
  }

  static void add(const std::vector<double>& values, double factor, std::vector<double>& sums) {
    for (std::size_t node = 0; node < sums.size(); ++node) {
      sums[node] += factor * values[node];
    }
  }

  const irt::Responses& responses_;
  irt::GridDistribution grid_;
  std::vector<std::vector<double>> counts_;
};

}  // namespace ogive::tests
