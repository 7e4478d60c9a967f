#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "ogive/irt/responses.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::engine {

inline constexpr std::size_t kAbilityNodes = 64;

/// A function of ability, at the nodes of a CurveTable.
using Curve = std::array<float, kAbilityNodes>;

[[nodiscard]] float dot(const Curve& left, const Curve& right);

/// Every item's posterior-averaged curves on one grid, six standard deviations each way from the population's mean.
/// With it a step of an exam is a few dot products per item, and no exponential.
class CurveTable {
 public:
  CurveTable(std::vector<irt::ItemPosterior> items, const irt::Normal& population);

  [[nodiscard]] std::span<const irt::ItemPosterior> items() const { return items_; }
  [[nodiscard]] const irt::Normal& population() const { return population_; }
  [[nodiscard]] const irt::GridDistribution& prior() const { return prior_; }
  [[nodiscard]] double spacing() const { return prior_.nodes[1] - prior_.nodes[0]; }
  [[nodiscard]] std::span<const Curve> probability() const { return probability_; }
  [[nodiscard]] std::span<const Curve> information() const { return information_; }

 private:
  std::vector<irt::ItemPosterior> items_;
  irt::Normal population_;
  irt::GridDistribution prior_;
  std::vector<Curve> probability_;
  std::vector<Curve> information_;
};

/// A learner's posterior over ability, brought up to date answer by answer.
class AbilityTracker {
 public:
  explicit AbilityTracker(const CurveTable& curves) : curves_(&curves), posterior_(curves.prior()) {}

  void update(irt::Response response);

  [[nodiscard]] const CurveTable& curves() const { return *curves_; }
  [[nodiscard]] std::span<const irt::Response> responses() const { return responses_; }
  /// On the table's grid.
  [[nodiscard]] const irt::GridDistribution& posterior() const { return posterior_; }
  /// False once the posterior is narrower than the grid resolves, or reaches its edge.
  [[nodiscard]] bool fits_grid() const;
  /// The EAP and its standard deviation. Where the grid will not do, they come from one that follows the posterior.
  [[nodiscard]] irt::AbilityEstimate estimate() const;

 private:
  const CurveTable* curves_;
  irt::GridDistribution posterior_;
  std::vector<irt::Response> responses_;
  bool beyond_table_ = false;  // An item was too steep for its spacing, or an answer too unlikely for its precision.
};

}  // namespace ogive::engine
