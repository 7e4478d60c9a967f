#include "ogive/irt/outcomes/outcome_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ogive/irt/parallel.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

constexpr float kLeastChance = 1e-7F;            // A float cannot come nearer to 1.
constexpr double kLeastLoggedChance = 9.36e-14;  // exp(-30).
constexpr double kLeastInformation = 1e-15;      // Keeps products out of the slow subnormal range.

}  // namespace

OutcomeTable::OutcomeTable(std::span<const ItemPosterior> items, const Normal& population, const TableParts& parts)
    : items_(items.begin(), items.end()), population_(population), grid_(normal_grid(population, Curve::kNodes)) {
  for (std::size_t item = 0; item < items.size(); ++item) {
    first_rows_.push_back(first_rows_.back() + 2);
  }
  log_probabilities_.resize(parts.log_probabilities ? first_rows_.back() : 0);
  probabilities_.resize(parts.probabilities ? first_rows_.back() - items.size() : 0);
  information_.resize(parts.information ? items.size() : 0);
  doubt_.resize(parts.doubt ? items.size() : 0);
  constexpr std::size_t kItemsPerTask = 4096;
  parallel_for(items.size(), kItemsPerTask, [&](std::size_t item) { tabulate(item, parts); });
}

void OutcomeTable::tabulate(std::size_t item, const TableParts& parts) {
  const ItemPosterior& posterior = items_[item];
  for (std::size_t node = 0; node < Curve::kNodes; ++node) {
    const double theta = grid_.nodes[node];
    const double knows = logistic(averaged_log_odds(posterior, theta));
    const double wrong = (1.0 - posterior.guessing) * (1.0 - knows);
    if (parts.log_probabilities) {
      log_probabilities_[first_row(item)][node] = std::log(static_cast<float>(std::max(wrong, kLeastLoggedChance)));
      log_probabilities_[first_row(item) + 1][node] =
          std::log(static_cast<float>(std::max(1.0 - wrong, kLeastLoggedChance)));
    }
    if (parts.probabilities) {
      probabilities_[first_row(item) - item][node] =
          std::clamp(static_cast<float>(1.0 - wrong), kLeastChance, 1.0F - kLeastChance);
    }
    if (parts.information) {
      information_[item][node] = static_cast<float>(std::max(irt::information(posterior, theta), kLeastInformation));
    }
    if (parts.doubt) {
      // The delta method, damped as the curve itself is flattened.
      const double variance = log_odds_variance(posterior, theta);
      doubt_[item][node] =
          static_cast<float>(wrong * knows * wrong * knows * variance / (1.0 + kLogisticFlattening * variance));
    }
  }
}

Curve OutcomeTable::probability(std::size_t item, std::size_t outcome) const {
  if (outcome > 0) {
    return probabilities(item)[outcome - 1];
  }
  Curve rest;
  rest.values.fill(1.0F);
  for (const Curve& other : probabilities(item)) {
    rest.add(other, -1.0F);
  }
  for (float& chance : rest.values) {
    chance = std::max(chance, kLeastChance);
  }
  return rest;
}

}  // namespace ogive::irt
