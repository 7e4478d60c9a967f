#pragma once

#include <span>
#include <vector>

#include "ogive/irt/outcomes/outcome_table.hpp"
#include "ogive/irt/responses.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::irt {

/// A learner's posterior over ability, brought up to date answer by answer. The table must hold probabilities, and
/// outlive it.
class Posterior {
 public:
  /// Starts from the table's population.
  explicit Posterior(const OutcomeTable& table) : table_(&table), prior_(table.population()), grid_(table.grid()) {}
  Posterior(const OutcomeTable& table, const Normal& prior);

  void update(Response response);

  [[nodiscard]] const OutcomeTable& table() const { return *table_; }
  [[nodiscard]] std::span<const Response> responses() const { return responses_; }
  /// The weights on the table's nodes.
  [[nodiscard]] const GridDistribution& grid() const { return grid_; }
  /// False once the posterior is narrower than the grid resolves, or reaches its edge.
  [[nodiscard]] bool fits_grid() const;
  /// The same where the table's grid will do, and otherwise on one that follows the density.
  [[nodiscard]] GridDistribution distribution() const;
  /// The EAP and its standard deviation, from distribution().
  [[nodiscard]] AbilityEstimate estimate() const;

 private:
  [[nodiscard]] double spacing() const { return Curve::kSpacing * table_->population().sd; }

  const OutcomeTable* table_;
  Normal prior_;
  GridDistribution grid_;
  std::vector<Response> responses_;
  // The prior did not fit the grid, an item was too steep for its spacing, or an answer too unlikely for its precision.
  bool beyond_table_ = false;
};

}  // namespace ogive::irt
