#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"

namespace ogive::irt {

/// Values at 32 abilities, which fit in four AVX registers.
inline constexpr std::size_t kNodeCount = 32;
struct alignas(64) NodeRow {
  std::array<float, kNodeCount> at{};
};

/// Where ItemModel::curves writes, one value for each ability. It skips those that are empty.
struct CurveValues {
  std::span<double> probabilities;  // Outcome 0 at every ability, then outcome 1, and so on.
  std::span<double> information;    // The sum over outcomes of P'^2 / P.
  std::span<double> skew;           // The sum of P' P'' / P, which is Warm's (1989) J. Only with `information`.
  std::span<double> doubt;          // The variance of the expected share of marks over the item's posterior.
};

/// Of a log-likelihood, by slope, intercept and the logit of guessing.
struct Derivatives {
  std::array<double, 3> gradient{};
  std::array<std::array<double, 3>, 3> information{};
  /// What doubt about abilities takes from the information, per unit of their posterior variance.
  std::array<std::array<double, 3>, 3> missing{};
};

struct Share {
  double value = 0.0;
  std::array<double, 3> gradient{};  // By slope, intercept and guessing itself.
};

/// Outcome 0 earns nothing and outcome 1 full marks. The part marks 1, 2, ... are the outcomes 2, 3, ...
[[nodiscard]] constexpr std::size_t outcome_of_score(std::size_t score, std::size_t top) {
  return score == 0 ? 0 : score >= top ? 1 : score + 1;
}
[[nodiscard]] constexpr std::size_t score_of_outcome(std::size_t outcome, std::size_t top) {
  return outcome == 1 ? top : outcome == 0 || outcome > top ? 0 : outcome - 1;
}

/// How an item's parameters give the chance of each outcome. Any outcomes past the part marks are different wrong
/// answers, and outcome 0 is all of those together. An outcome that a model lacks counts as 0.
/// Each model is one file in irt/models, and irt/models/named_models.cpp names them.
class ItemModel {
 public:
  virtual ~ItemModel() = default;

  [[nodiscard]] virtual std::size_t outcome_count(const ItemPosterior& item) const = 0;
  [[nodiscard]] virtual std::size_t top_score(const ItemPosterior& item) const { return outcome_count(item) - 1; }
  /// Rewrites ItemPosterior::shape for a scale on which `origin` is 0 and `unit` is a step of 1.
  virtual void move_shape(std::span<double> /*shape*/, double /*origin*/, double /*unit*/) const {}

  // For scoring and selection: the curves averaged over the item's posterior.
  [[nodiscard]] virtual double probability(const ItemPosterior& item, double theta, std::size_t outcome) const = 0;
  /// Stays finite and exact where the probability underflows.
  [[nodiscard]] virtual double log_probability(const ItemPosterior& item, double theta, std::size_t outcome) const = 0;
  virtual void curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const = 0;

  // For votes and reports: the share of full marks that a population earns, at the item's centre.
  /// When slope * theta + intercept has this distribution.
  [[nodiscard]] virtual double share_right(const ItemPosterior& item, const Normal& log_odds) const = 0;
  [[nodiscard]] virtual Share differentiate_share(const ItemPosterior& item, const Normal& population) const = 0;

  // For estimation. `rows` and `counts` have an entry for each outcome.
  /// The expectation of log P(outcome | ability) over the item's posterior.
  virtual void tabulate(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) const = 0;
  /// Of the sum of `counts` times those rows, with the expected information.
  [[nodiscard]] virtual Derivatives differentiate(const ItemPosterior& item, const NodeRow& abilities,
                                                  std::span<const NodeRow> counts) const = 0;
  /// Of one log P(outcome | theta) at the item's centre, with the observed information and none missing.
  [[nodiscard]] virtual Derivatives differentiate_answer(const ItemPosterior& item, double theta,
                                                         std::size_t outcome) const = 0;
};

extern const ItemModel& logistic_model;

[[nodiscard]] inline const ItemModel& model_of(const ItemPosterior& item) {
  return item.model != nullptr ? *item.model : logistic_model;
}

/// The share of full marks to expect, on the averaged curves. Without part marks it is probability().
[[nodiscard]] double expected_share(const ItemPosterior& item, double theta);

}  // namespace ogive::irt
