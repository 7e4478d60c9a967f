// The generalised partial credit model (Muraki 1992, Applied Psychological Measurement 16): score k has the weight
// exp(k z + e_k), with e_0 = e_K = 0. The shape is e_1 .. e_(K - 1).
#include <cmath>
#include <numeric>

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/models/step_model.hpp"

namespace ogive::irt {
namespace {

double offset_of(std::span<const double> shape, std::size_t score) {
  return score == 0 || score > shape.size() ? 0.0 : shape[score - 1];
}

class PartialCreditModel final : public StepModel {
 public:
  /// Centred on the binomial, which is K independent marks. The expected share is then logistic(z).
  [[nodiscard]] ShapePrior shape_prior(const ItemForm& form, std::span<const std::size_t> /*answers*/) const override {
    ShapePrior prior;
    double log_ways = 0.0;
    for (std::size_t score = 1; score < form.steps; ++score) {
      log_ways += std::log(static_cast<double>(form.steps + 1 - score) / static_cast<double>(score));
      prior.mean.push_back(log_ways);
      prior.variance.push_back(std::pow(1.5 + 0.5 * log_ways, 2));
    }
    return prior;
  }

  [[nodiscard]] std::vector<double> reported_shape(const ItemPosterior& item) const override {
    const Item centre = point_estimate(item);
    std::vector<double> steps(item.shape.size() + 1);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      steps[step] = centre.b - (offset_of(item.shape, step + 1) - offset_of(item.shape, step)) / centre.a;
    }
    return steps;
  }

  [[nodiscard]] ItemPosterior from_steps(double a, std::span<const double> steps) const override {
    const double mean = std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size());
    ItemPosterior item{.slope = a, .intercept = -a * mean, .model = this};
    for (const double step : steps.first(steps.size() - 1)) {
      item.shape.push_back(offset_of(item.shape, item.shape.size()) - a * (step - mean));
    }
    return item;
  }

 private:
  [[nodiscard]] ByScore log_chances(std::span<const double> shape, double z) const override {
    ByScore weights(std::ssize(shape) + 2);
    for (Eigen::Index score = 0; score < weights.size(); ++score) {
      weights[score] = static_cast<double>(score) * z + offset_of(shape, static_cast<std::size_t>(score));
    }
    weights -= weights.maxCoeff();
    return weights - std::log(weights.exp().sum());
  }

  void gradients(std::span<const double> shape, double /*z*/, const ByScore& chances,
                 Eigen::Ref<Eigen::MatrixXd> out) const override {
    const ByScore scores = ByScore::LinSpaced(chances.size(), 0.0, static_cast<double>(chances.size() - 1));
    out.col(0) = scores - (scores * chances).sum();
    for (Eigen::Index score = 1; score <= std::ssize(shape); ++score) {
      out.col(score).setConstant(-chances[score]);
      out(score, score) += 1.0;
    }
  }
};

constinit const PartialCreditModel kPartialCreditModel;

}  // namespace

constinit const ItemModel& partial_credit_model = kPartialCreditModel;

}  // namespace ogive::irt
