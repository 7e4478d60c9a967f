#include "ogive/irt/fit/answer_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ogive/irt/fit/expectation.hpp"

namespace ogive::irt {
namespace {

/// Shares a point among the three nearest nodes, so that any parabola keeps its value.
void add_point(NodeRow& row, double ability, double weight) {
  const double position = std::clamp((ability + em::kGridEdge) / em::kNodeSpacing, 0.0, kNodeCount - 1.0);
  const auto node = std::clamp<std::size_t>(static_cast<std::size_t>(std::lrint(position)), 1, kNodeCount - 2);
  const double x = position - static_cast<double>(node);
  row.at[node - 1] += static_cast<float>(weight * 0.5 * x * (x - 1.0));
  row.at[node] += static_cast<float>(weight * (1.0 - x * x));
  row.at[node + 1] += static_cast<float>(weight * 0.5 * x * (x + 1.0));
}

}  // namespace

AnswerCounts::AnswerCounts(std::span<const ItemPosterior> items) {
  for (const ItemPosterior& item : items) {
    items_.emplace_back(model_of(item).outcome_count(item));
  }
}

void AnswerCounts::add(Response answer, const Normal& ability, double weight) {
  em::ExpectedCounts& counts = items_[answer.item()];
  NodeRow& row = counts.rows()[answer.outcome() < counts.rows().size() ? answer.outcome() : 0];
  // The three-point Gauss-Hermite rule.
  add_point(row, ability.mean - std::numbers::sqrt3 * ability.sd, weight / 6.0);
  add_point(row, ability.mean, weight * 2.0 / 3.0);
  add_point(row, ability.mean + std::numbers::sqrt3 * ability.sd, weight / 6.0);
  counts.ability_sum += weight * ability.mean;
  counts.variance_sum += weight * ability.sd * ability.sd;
}

void AnswerCounts::add(const AnswerCounts& other) {
  for (std::size_t item = 0; item < items_.size(); ++item) {
    for (std::size_t outcome = 0; outcome < items_[item].rows().size(); ++outcome) {
      em::as_vector(items_[item].rows()[outcome]) += em::as_vector(other.items_[item].rows()[outcome]);
    }
    items_[item].ability_sum += other.items_[item].ability_sum;
    items_[item].variance_sum += other.items_[item].variance_sum;
  }
}

em::ExpectedCounts AnswerCounts::of(std::size_t item, std::size_t answers) const {
  em::ExpectedCounts counts = items_[item];
  double total = 1e-9;
  for (const NodeRow& row : counts.rows()) {
    total += em::as_vector(row).sum();
  }
  counts.ability_sum *= static_cast<double>(answers) / total;
  counts.variance_sum *= static_cast<double>(answers) / total;
  return counts;
}

}  // namespace ogive::irt
