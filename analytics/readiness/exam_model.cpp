#include "ogive/analytics/readiness/exam_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "ogive/irt/check.hpp"

namespace ogive::analytics {
namespace {

/// A domain with no questions gets the bank's average curve, with about ten points of doubt at mid-range.
void borrow_bank_curve(const irt::Curve& bank_accuracy, irt::Curve& accuracy, irt::Curve& doubt) {
  constexpr float kLogOddsSd = 0.4F;
  accuracy = bank_accuracy;
  std::ranges::transform(accuracy.values, doubt.values.begin(), [](float share) {
    const float sd = kLogOddsSd * share * (1.0F - share);
    return sd * sd;
  });
}

BankCurves tabulate_bank(const ExamDesign& design, const std::vector<std::size_t>& domain_sizes, double slope_factor) {
  std::vector<irt::ItemPosterior> items(design.items.size());
  std::ranges::transform(design.items, items.begin(), [&](const ExamItem& item) {
    return rescaled(item.posterior, design.population, slope_factor);
  });
  BankCurves bank{.slope_factor = slope_factor,
                  .table = irt::OutcomeTable(items, {}, {.log_probabilities = true}),
                  .accuracy = std::vector<irt::Curve>(design.domains.size()),
                  .doubt = std::vector<irt::Curve>(design.domains.size())};
  items.resize(std::max<std::size_t>(1, items.size()));  // An empty bank is taken for one plain item.
  const irt::OutcomeTable chances(items, {}, {.probabilities = true, .doubt = true});
  irt::Curve bank_accuracy;
  for (std::size_t item = 0; item < items.size(); ++item) {
    const irt::Curve& right = chances.probabilities(item).front();
    bank_accuracy.add(right, 1.0F / static_cast<float>(items.size()));
    if (item < design.items.size() && design.items[item].in_use) {
      const std::uint32_t domain = design.items[item].domain;
      const float share = 1.0F / static_cast<float>(domain_sizes[domain]);
      bank.accuracy[domain].add(right, share);
      bank.doubt[domain].add(chances.doubt(item), share * share);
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
          .covariance = steepen * stretch * (item.slope_variance * population.mean + item.covariance),
          .model = item.model};
}

ExamModel::ExamModel(ExamDesign design) : design_(std::move(design)), domain_sizes_(design_.domains.size()) {
  irt::check_positive("the number of domains", static_cast<double>(design_.domains.size()));
  irt::check_positive("the population's standard deviation", design_.population.sd);
  for (const ExamItem& item : design_.items) {
    domain_sizes_.at(item.domain) += item.in_use ? 1 : 0;
    item_domains_.push_back(item.domain);
  }
  std::vector<std::map<std::uint32_t, double>> shares(design_.domains.size());
  for (std::size_t item = 0; item < design_.items.size(); ++item) {
    const std::span<const std::uint32_t> topics =
        design_.items[item].in_use ? topics_of(item) : std::span<const std::uint32_t>();
    for (const std::uint32_t topic : topics) {
      shares[domain_of(item)][topic] += 1.0 / static_cast<double>(topics.size() * domain_sizes_[domain_of(item)]);
    }
  }
  for (const auto& domain : shares) {
    topic_shares_.emplace_back(domain.begin(), domain.end());
  }

  const LearnerRates other = design_.rates.at_other_pace();
  rate_variants_ = {design_.rates, design_.rates, other, other};
  rate_variants_[1].memory = rate_variants_[3].memory = design_.rates.memory.by_heart();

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
  const double level = (ability - design_.population.mean) / design_.population.sd - design_.exam_gap.mean;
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
