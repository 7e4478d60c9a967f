#include "ogive/analytics/readiness/exam_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ogive/irt/check.hpp"

namespace ogive::analytics {
namespace {

/// The item as a function of the level, with its slope multiplied by `factor` and its share right kept as it is.
irt::ItemPosterior rescaled(const irt::ItemPosterior& item, const irt::Normal& population, double factor) {
  const double slope = item.slope * population.sd;
  const double flattening = irt::kLogisticFlattening * slope * slope;
  const double stretch = std::sqrt((1.0 + flattening * factor * factor) / (1.0 + flattening));
  const double steepen = factor * population.sd;
  return {.slope = steepen * item.slope,
          .intercept = stretch * (item.slope * population.mean + item.intercept),
          .guessing = item.guessing,
          .slope_variance = steepen * steepen * item.slope_variance,
          .intercept_variance = stretch * stretch * irt::log_odds_variance(item, population.mean),
          .covariance = steepen * stretch * (item.slope_variance * population.mean + item.covariance)};
}

struct ItemCurves {
  LevelCurve log_wrong;
  LevelCurve log_right;
  LevelCurve right;
  LevelCurve doubt;
};

ItemCurves tabulate_item(const irt::ItemPosterior& item) {
  constexpr double kMostLogOdds = 30.0;  // No single answer rules a level out.
  ItemCurves curves;
  for (std::size_t node = 0; node < LevelCurve::kNodes; ++node) {
    const double level = LevelCurve::level(node);
    const double knows = irt::logistic(std::clamp(irt::averaged_log_odds(item, level), -kMostLogOdds, kMostLogOdds));
    const double wrong = (1.0 - item.guessing) * (1.0 - knows);
    curves.log_wrong.values[node] = std::log(static_cast<float>(wrong));
    curves.log_right.values[node] = std::log(static_cast<float>(1.0 - wrong));
    curves.right.values[node] = static_cast<float>(1.0 - wrong);
    // The delta method, damped as the curve itself is flattened.
    const double variance = irt::log_odds_variance(item, level);
    curves.doubt.values[node] =
        static_cast<float>(wrong * knows * wrong * knows * variance / (1.0 + irt::kLogisticFlattening * variance));
  }
  return curves;
}

/// A domain with no questions gets the bank's average curve, with about ten points of doubt at mid-range.
void borrow_bank_curve(const LevelCurve& bank_accuracy, LevelCurve& accuracy, LevelCurve& doubt) {
  constexpr float kLogOddsSd = 0.4F;
  accuracy = bank_accuracy;
  std::ranges::transform(accuracy.values, doubt.values.begin(), [](float share) {
    const float sd = kLogOddsSd * share * (1.0F - share);
    return sd * sd;
  });
}

BankCurves tabulate_bank(const ExamDesign& design, const std::vector<std::size_t>& domain_sizes, double slope_factor) {
  BankCurves bank;
  bank.accuracy.resize(design.domains.size());
  bank.doubt.resize(design.domains.size());
  bank.log_likelihoods.reserve(2 * design.items.size());
  LevelCurve bank_accuracy = design.items.empty() ? tabulate_item({}).right : LevelCurve{};
  for (const ExamItem& item : design.items) {
    const ItemCurves curves = tabulate_item(rescaled(item.posterior, design.population, slope_factor));
    bank.log_likelihoods.push_back(curves.log_wrong);
    bank.log_likelihoods.push_back(curves.log_right);
    bank_accuracy.add(curves.right, 1.0F / static_cast<float>(design.items.size()));
    if (item.in_use) {
      const float share = 1.0F / static_cast<float>(domain_sizes[item.domain]);
      bank.accuracy[item.domain].add(curves.right, share);
      bank.doubt[item.domain].add(curves.doubt, share * share);
    }
  }
  for (std::size_t domain = 0; domain < domain_sizes.size(); ++domain) {
    if (domain_sizes[domain] == 0) {
      borrow_bank_curve(bank_accuracy, bank.accuracy[domain], bank.doubt[domain]);
    }
  }
  return bank;
}

}  // namespace

double LevelCurve::at(double level) const {
  const double position = std::clamp((level - kFirst) / kSpacing, 0.0, kNodes - 1.0);
  const auto node = static_cast<std::size_t>(std::clamp(static_cast<int>(std::lrint(position)), 1, int{kNodes} - 2));
  const double x = position - static_cast<double>(node);
  const double before = values[node - 1];
  const double middle = values[node];
  const double after = values[node + 1];
  return middle + 0.5 * x * (after - before + x * (after - 2.0 * middle + before));
}

ExamModel::ExamModel(ExamDesign design) : design_(std::move(design)), domain_sizes_(design_.domains.size()) {
  irt::check_positive("the number of domains", static_cast<double>(design_.domains.size()));
  irt::check_positive("the population's standard deviation", design_.population.sd);
  for (const ExamItem& item : design_.items) {
    domain_sizes_.at(item.domain) += item.in_use ? 1 : 0;
    item_domains_.push_back(item.domain);
  }
  constexpr double kNegligibleLogSd = 0.1;
  if (design_.slope_log_sd < kNegligibleLogSd) {
    curves_.push_back(tabulate_bank(design_, domain_sizes_, 1.0));
    return;
  }
  for (std::size_t node = 0; node < kHermiteNodes.size(); ++node) {
    // Too steep a guess makes forecasts overconfident, so the weights are tilted: log factor ~ N(-kCaution sd^2, sd^2).
    constexpr double kCaution = 1.25;
    const double log_factor = design_.slope_log_sd * kHermiteNodes[node];
    curves_.emplace_back(tabulate_bank(design_, domain_sizes_, std::exp(log_factor))).prior =
        kHermiteWeights[node] * std::exp(-kCaution * log_factor);
  }
}

double ExamModel::pass_probability_at(double ability) const {
  const double level = (ability - design_.population.mean) / design_.population.sd;
  ShareMoments score{.mean = 0.0};
  for (std::size_t domain = 0; domain < design_.domains.size(); ++domain) {
    const double weight = design_.domains[domain].weight;
    const double accuracy = std::clamp(central_curves().accuracy[domain].at(level), 0.0, 1.0);
    score.mean += weight * accuracy;
    score.variance += weight * (weight * central_curves().doubt[domain].at(level) +
                                accuracy * (1.0 - accuracy) / design_.rule.questions);
  }
  return ScoreDistribution(design_.rule.questions, score).pass_probability(design_.rule);
}

}  // namespace ogive::analytics
