// The graded response model (Samejima 1969, Psychometrika Monograph 17): P(score >= k) = logistic(z + t_k), where the
// t_k fall and sum to 0. The shape is the logarithms of the gaps between them, which keeps them in order.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/models/step_model.hpp"

namespace ogive::irt {
namespace {

class GradedModel final : public StepModel {
 public:
  [[nodiscard]] ShapePrior shape_prior(const ItemForm& form, std::span<const std::size_t> /*answers*/) const override {
    constexpr double kUsualRange = 3.0;  // Of the log-odds that the steps share out.
    return {.mean = std::vector(form.steps - 1, std::log(kUsualRange / static_cast<double>(form.steps))),
            .variance = std::vector(form.steps - 1, 1.0)};
  }

  [[nodiscard]] std::vector<double> reported_shape(const ItemPosterior& item) const override {
    const Item centre = point_estimate(item);
    const ByScore steps = centre.b - thresholds(gaps_of(item.shape)) / centre.a;
    return {steps.begin(), steps.end()};
  }

  [[nodiscard]] ItemPosterior from_steps(double a, std::span<const double> steps) const override {
    const double mean = std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size());
    ItemPosterior item{.slope = a, .intercept = -a * mean, .model = this};
    for (std::size_t step = 1; step < steps.size(); ++step) {
      const double gap = a * (steps[step] - steps[step - 1]);
      if (!(gap > 0.0)) {
        throw std::invalid_argument("the steps of a graded item must rise, or fall if its a is negative");
      }
      item.shape.push_back(std::log(gap));
    }
    return item;
  }

 private:
  static ByScore gaps_of(std::span<const double> shape) {
    return Eigen::ArrayXd::Map(shape.data(), std::ssize(shape)).max(-12.0).min(8.0).exp();
  }

  /// t_1 .. t_K.
  static ByScore thresholds(const ByScore& gaps) {
    ByScore values = ByScore::Zero(gaps.size() + 1);
    for (Eigen::Index gap = 0; gap < gaps.size(); ++gap) {
      values[gap + 1] = values[gap] - gaps[gap];
    }
    return values - values.mean();
  }

  /// logistic(x) - logistic(y) = logistic(x) logistic(-y) (1 - exp(y - x)), which loses no digits in the tails.
  [[nodiscard]] ByScore log_chances(std::span<const double> shape, double z) const override {
    const ByScore gaps = gaps_of(shape);
    const ByScore log_odds = z + thresholds(gaps);
    ByScore logs = ByScore::Zero(log_odds.size() + 1);
    for (Eigen::Index step = 0; step < log_odds.size(); ++step) {
      const double log_reached = log_logistic(log_odds[step]);
      logs[step] += log_reached - log_odds[step];
      logs[step + 1] += log_reached + (step < gaps.size() ? std::log(-std::expm1(-gaps[step])) : 0.0);
    }
    return logs;
  }

  void gradients(std::span<const double> shape, double z, const ByScore& /*chances*/,
                 Eigen::Ref<Eigen::MatrixXd> out) const override {
    const ByScore gaps = gaps_of(shape);
    const ByScore log_odds = z + thresholds(gaps);
    const Eigen::Index top = log_odds.size();
    for (Eigen::Index score = 0; score <= top; ++score) {
      const double by_lower = score > 0 ? logistic(-log_odds[score - 1]) : 0.0;  // By t_score,
      const double by_upper = score < top ? -logistic(log_odds[score]) : 0.0;    // and by t_(score + 1).
      out(score, 0) = by_lower + by_upper;
      for (Eigen::Index gap = 1; gap < top; ++gap) {
        const double centring = static_cast<double>(gap) / static_cast<double>(top);
        const double by_gap = by_lower * ((gap >= score ? 1.0 : 0.0) - centring) +
                              by_upper * ((gap > score ? 1.0 : 0.0) - centring) +
                              (gap == score ? 1.0 / std::expm1(gaps[gap - 1]) : 0.0);
        out(score, gap) = gaps[gap - 1] * by_gap;
      }
    }
  }
};

constinit const GradedModel kGradedModel;

}  // namespace

constinit const ItemModel& graded_model = kGradedModel;

}  // namespace ogive::irt
