#pragma once

#include <span>
#include <vector>

#include "ogive/irt/models/shaped_model.hpp"

namespace ogive::irt {

/// A model of the scores 0 to K that depend on ability only through the log-odds z = slope * theta + intercept. Its
/// K - 1 further parameters place the steps around their mean, which is the difficulty, so no change of scale moves
/// them. A subclass gives the formulas at one z.
class StepModel : public ShapedModel {
 public:
  /// The item, with a of either sign but not zero. Throws std::invalid_argument for steps that the model cannot have.
  [[nodiscard]] virtual ItemPosterior from_steps(double a, std::span<const double> steps) const = 0;
  /// The derivatives of log P(outcome | theta) at the item's centre: a row for each outcome.
  [[nodiscard]] Eigen::MatrixXd answer_gradients(const ItemPosterior& item, double theta) const;

  [[nodiscard]] std::size_t outcome_count(const ItemPosterior& item) const final { return item.shape.size() + 2; }
  [[nodiscard]] double probability(const ItemPosterior& item, double theta, std::size_t outcome) const final;
  [[nodiscard]] double log_probability(const ItemPosterior& item, double theta, std::size_t outcome) const final;
  void curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const final;
  [[nodiscard]] double share_right(const ItemPosterior& item, const Normal& log_odds) const final;
  [[nodiscard]] Share differentiate_share(const ItemPosterior& item, const Normal& population) const final;
  void tabulate(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) const final;
  [[nodiscard]] Derivatives differentiate(const ItemPosterior& item, const NodeRow& abilities,
                                          std::span<const NodeRow> counts) const final;
  [[nodiscard]] Derivatives differentiate_answer(const ItemPosterior& item, double theta,
                                                 std::size_t outcome) const final;
  [[nodiscard]] WholeDerivatives differentiate_whole(const ItemPosterior& item, const NodeRow& abilities,
                                                     std::span<const NodeRow> counts) const final;

 protected:
  using ByScore = Eigen::Array<double, Eigen::Dynamic, 1, Eigen::ColMajor, kMostSteps + 1, 1>;

  [[nodiscard]] virtual ByScore log_chances(std::span<const double> shape, double z) const = 0;
  /// Their derivatives: a row for each score, and a column for z and then for each of the shape's parameters.
  virtual void gradients(std::span<const double> shape, double z, const ByScore& chances,
                         Eigen::Ref<Eigen::MatrixXd> out) const = 0;

 private:
  [[nodiscard]] ByScore averaged_chances(std::span<const double> shape, const Normal& log_odds) const;
  [[nodiscard]] ByScore averaged_chances(const ItemPosterior& item, double theta) const;
};

}  // namespace ogive::irt
