#include "ogive/analytics/learning/exam_gap.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/interpolators/cardinal_cubic_b_spline.hpp>

#include "ogive/analytics/readiness/forecast.hpp"

namespace ogive::analytics {

void ExamGap::add(const Belief& belief, bool passed) {
  constexpr double kAccidents = 0.02;  // Illness, luck and wrong reports, which no forecast foresees.
  // Not the verdict, which is held back from some strong learners alone, and would leave a biased sample.
  if (!has_enough_answers(belief.model(), forecast_exam(belief))) {
    return;
  }
  ++results_;
  for (std::size_t node = 0; node < kNodes; ++node) {
    const double gap = std::lerp(-kWidest, kWidest, static_cast<double>(node) / (kNodes - 1));
    const double chance = std::lerp(kAccidents, 1.0 - kAccidents,
                                    forecast_exam(belief, irt::Normal{.mean = gap, .sd = 0.0}).pass_probability);
    log_likelihoods_[node] += std::log(passed ? chance : 1.0 - chance);
  }
}

irt::Normal ExamGap::estimate() const {
  // Most of the prior lies near zero, so that the first few results do not widen everyone's forecast.
  constexpr double kAlikeShare = 0.85;
  constexpr irt::Normal kAlike{.sd = 0.1};
  constexpr irt::Normal kUnlike{.sd = 0.8};
  constexpr std::size_t kFineNodes = 1201;
  if (results_ == 0) {
    return {.sd = 0.0};
  }
  const boost::math::interpolators::cardinal_cubic_b_spline<double> log_likelihood(
      log_likelihoods_.data(), kNodes, -kWidest, 2.0 * kWidest / (kNodes - 1));
  irt::GridDistribution posterior;
  for (std::size_t node = 0; node < kFineNodes; ++node) {
    const double gap =
        posterior.nodes.emplace_back(std::lerp(-kWidest, kWidest, static_cast<double>(node) / (kFineNodes - 1)));
    const auto density = [gap](const irt::Normal& part) { return std::exp(part.log_kernel(gap)) / part.sd; };
    posterior.weights.push_back(log_likelihood(gap) +
                                std::log(std::lerp(density(kUnlike), density(kAlike), kAlikeShare)));
  }
  const double highest = std::ranges::max(posterior.weights);
  double total = 0.0;
  for (double& weight : posterior.weights) {
    total += weight = std::exp(weight - highest);
  }
  std::ranges::transform(posterior.weights, posterior.weights.begin(),
                         [total](double weight) { return weight / total; });
  return {.mean = posterior.mean(), .sd = posterior.sd()};
}

irt::Range score_lost_to_gap(const ExamModel& model) {
  const ExamDesign& design = model.design();
  irt::Curve score;
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    score.add(model.central_curves().accuracy[domain], static_cast<float>(design.domains[domain].weight));
  }
  const auto* const at_mark = std::ranges::min_element(
      score.values, {}, [&](float share) { return std::abs(share - middle_mark(design.rule)); });
  const double level = irt::Curve::level(static_cast<std::size_t>(at_mark - score.values.begin()));
  const auto lost = [&](double z) {
    return score.at(level + design.exam_gap.mean + z * design.exam_gap.sd) - *at_mark;
  };
  return {.value = lost(0.0), .low = lost(-irt::kZ90), .high = lost(irt::kZ90)};
}

}  // namespace ogive::analytics
