#pragma once

#include <optional>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "ogive/irt/item_form.hpp"
#include "ogive/irt/item_model.hpp"

namespace ogive::irt {

/// Independent normal priors on ItemPosterior::shape.
struct ShapePrior {
  std::vector<double> mean;
  std::vector<double> variance;
  std::optional<double> widest_variance;  // For a fit without priors, where the likelihood may have no maximum.
};

/// As Derivatives, with the shape after the first three parameters.
struct WholeDerivatives {
  explicit WholeDerivatives(Eigen::Index size)
      : gradient(Eigen::VectorXd::Zero(size)), information(Eigen::MatrixXd::Zero(size, size)), missing(information) {}

  Eigen::VectorXd gradient;
  Eigen::MatrixXd information;
  Eigen::MatrixXd missing;
};

/// A model whose items have further parameters of their own. What ItemModel differentiates holds those fixed.
class ShapedModel : public ItemModel {
 public:
  /// On the standard scale. `answers` is empty, or has the log's count of each outcome.
  [[nodiscard]] virtual ShapePrior shape_prior(const ItemForm& form, std::span<const std::size_t> answers) const = 0;
  [[nodiscard]] virtual WholeDerivatives differentiate_whole(const ItemPosterior& item, const NodeRow& abilities,
                                                             std::span<const NodeRow> counts) const = 0;
  /// The shape as people read it, which is what gets standard errors.
  [[nodiscard]] virtual std::vector<double> reported_shape(const ItemPosterior& item) const = 0;
};

/// Of an item that has a shape.
[[nodiscard]] inline const ShapedModel& shaped_model_of(const ItemPosterior& item) {
  return static_cast<const ShapedModel&>(*item.model);
}

}  // namespace ogive::irt
