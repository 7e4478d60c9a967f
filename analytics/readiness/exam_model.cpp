#include "ogive/analytics/readiness/exam_model.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "ogive/analytics/readiness/passage_luck.hpp"
#include "ogive/irt/check.hpp"
#include "ogive/irt/item_model.hpp"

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

std::size_t top_mark_of(const ExamItem& item) { return irt::model_of(item.posterior).top_score(item.posterior); }

/// By domain: the sum of `value` over the items in use, by their weights.
template <typename Value>
std::vector<double> sum_by_domain(const ExamDesign& design, const Value& value) {
  std::vector<double> sums(design.domains.size());
  for (const ExamItem& item : design.items) {
    sums[item.domain] += item.exam_weight() * static_cast<double>(std::invoke(value, item));
  }
  return sums;
}

/// E[w^2 (X - p)^2] / (p (1 - p)), where X is the share earned of a question, w its points over the domain's mean, and
/// p the domain's accuracy.
std::vector<irt::Curve> tabulate_luck(const ExamModel& model, const irt::OutcomeTable& chances,
                                      const BankCurves& bank) {
  const ExamDesign& design = model.design();
  const std::vector<double> points = sum_by_domain(design, &ExamItem::points);
  std::vector<irt::Curve> luck(design.domains.size());
  for (std::size_t domain = 0; domain < luck.size(); ++domain) {
    luck[domain].values.fill(model.domain_sizes()[domain] == 0 ? 1.0F : 0.0F);
  }
  for (std::size_t index = 0; index < design.items.size(); ++index) {
    const ExamItem& item = design.items[index];
    const std::size_t top = top_mark_of(item);
    for (std::size_t outcome = 0; outcome <= top && item.exam_weight() > 0.0; ++outcome) {
      const double weight =
          item.weight * std::pow(item.points / points[item.domain], 2) * model.domain_mass(item.domain);
      const double share = static_cast<double>(irt::score_of_outcome(outcome, top)) / static_cast<double>(top);
      const irt::Curve chance = chances.probability(index, outcome);
      for (std::size_t node = 0; node < irt::Curve::kNodes; ++node) {
        const double p = std::clamp<double>(bank.accuracy[item.domain][node], 1e-4, 1.0 - 1e-4);
        luck[item.domain][node] +=
            static_cast<float>(weight * chance[node] * (share - p) * (share - p) / (p * (1.0 - p)));
      }
    }
  }
  return luck;
}

bool has_part_marks(const ExamDesign& design) {
  return std::ranges::any_of(design.items, [](const ExamItem& item) {
    return item.exam_weight() > 0.0 && (item.points != 1.0 || top_mark_of(item) > 1);
  });
}

/// The items' chances over all the shifts that a learner may have on a new passage, which flatten them as doubt does.
irt::OutcomeTable chances_over_shifts(const ExamDesign& design, std::vector<irt::ItemPosterior> items) {
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (design.items[item].passage != 0) {
      items[item].intercept_variance += std::pow(items[item].slope * design.rates.passage_sd, 2);
    }
  }
  return {items, {}, {.probabilities = true}};
}

BankCurves tabulate_bank(const ExamModel& model, double slope_factor) {
  const ExamDesign& design = model.design();
  const std::vector<std::size_t>& domain_sizes = model.domain_sizes();
  std::vector<irt::ItemPosterior> items(design.items.size());
  std::ranges::transform(design.items, items.begin(), [&](const ExamItem& item) {
    return rescaled(item.posterior, design.population, slope_factor);
  });
  BankCurves bank{.slope_factor = slope_factor,
                  .table = irt::OutcomeTable(items, {}, {.log_probabilities = true}),
                  .accuracy = std::vector<irt::Curve>(design.domains.size()),
                  .doubt = std::vector<irt::Curve>(design.domains.size()),
                  .typical_item = rescaled(design.typical_item, design.population, slope_factor)};
  items.resize(std::max<std::size_t>(1, items.size()));  // An empty bank is taken for one plain item.
  const irt::OutcomeTable plain(items, {}, {.probabilities = true, .doubt = true});
  const std::optional<irt::OutcomeTable> shifted =
      model.has_passages() ? std::optional(chances_over_shifts(design, items)) : std::nullopt;
  const irt::OutcomeTable& chances = shifted ? *shifted : plain;
  const std::vector<double> points = sum_by_domain(design, &ExamItem::points);
  irt::Curve bank_accuracy;
  for (std::size_t item = 0; item < items.size(); ++item) {
    const irt::Curve right = chances.expected_share(item);
    bank_accuracy.add(right, 1.0F / static_cast<float>(items.size()));
    if (item < design.items.size() && design.items[item].exam_weight() > 0.0) {
      const std::uint32_t domain = design.items[item].domain;
      const float share = static_cast<float>(design.items[item].weight * design.items[item].points) /
                          static_cast<float>(points[domain]);
      bank.accuracy[domain].add(right, share);
      bank.doubt[domain].add(plain.doubt(item), share * share);
    }
  }
  for (std::size_t domain = 0; domain < domain_sizes.size(); ++domain) {
    if (domain_sizes[domain] == 0) {
      borrow_bank_curve(bank_accuracy, bank.accuracy[domain], bank.doubt[domain]);
    }
  }
  if (has_part_marks(design)) {
    bank.luck = tabulate_luck(model, chances, bank);
  }
  if (model.has_passages()) {
    bank.passage_luck = tabulate_passage_luck(model, chances, bank.accuracy);
  }
  return bank;
}

}  // namespace

irt::ItemPosterior rescaled(const irt::ItemPosterior& item, const irt::Normal& population, double factor) {
  const double slope = item.slope * population.sd;
  const double flattening = irt::kLogisticFlattening * slope * slope;
  const double stretch = std::sqrt((1.0 + flattening * factor * factor) / (1.0 + flattening));
  const double steepen = factor * population.sd;
  irt::ItemPosterior moved{.slope = steepen * item.slope,
                           .intercept = stretch * (item.slope * population.mean + item.intercept),
                           .guessing = item.guessing,
                           .slope_variance = steepen * steepen * item.slope_variance,
                           .intercept_variance = stretch * stretch * irt::log_odds_variance(item, population.mean),
                           .covariance = steepen * stretch * (item.slope_variance * population.mean + item.covariance),
                           .model = item.model,
                           .shape = item.shape};
  irt::model_of(item).move_shape(moved.shape, population.mean, steepen);
  return moved;
}

ExamModel::ExamModel(ExamDesign design) : design_(std::move(design)), domain_sizes_(design_.domains.size()) {
  irt::check_positive("the number of domains", static_cast<double>(design_.domains.size()));
  irt::check_positive("the population's standard deviation", design_.population.sd);
  for (const ExamItem& item : design_.items) {
    domain_sizes_.at(item.domain) += item.in_use ? 1 : 0;
    item_domains_.push_back(item.domain);
    has_passages_ = has_passages_ || item.passage != 0;
  }
  domain_masses_ = sum_by_domain(design_, [](const ExamItem&) { return 1.0; });
  weigh_points();
  std::vector<std::map<std::uint32_t, double>> shares(design_.domains.size());
  for (std::size_t item = 0; item < design_.items.size(); ++item) {
    const std::span<const std::uint32_t> topics =
        design_.items[item].exam_weight() > 0.0 ? topics_of(item) : std::span<const std::uint32_t>();
    for (const std::uint32_t topic : topics) {
      shares[domain_of(item)][topic] +=
          design_.items[item].weight / (static_cast<double>(topics.size()) * domain_mass(domain_of(item)));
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
    curves_.push_back(tabulate_bank(*this, 1.0));
    return;
  }
  for (std::size_t node = 0; node < kHermiteNodes.size(); ++node) {
    // Too steep a guess makes forecasts overconfident, so the weights are tilted: log factor ~ N(-kCaution sd^2, sd^2).
    constexpr double kCaution = 1.25;
    const double log_factor = design_.slope_log_sd * kHermiteNodes[node];
    curves_.emplace_back(tabulate_bank(*this, std::exp(log_factor))).prior =
        kHermiteWeights[node] * std::exp(-kCaution * log_factor);
  }
}

void ExamModel::weigh_points() {
  marks_rule_ = design_.rule;
  for (const ExamDomain& domain : design_.domains) {
    score_weights_.push_back(domain.weight);
  }
  if (!has_part_marks(design_)) {
    return;
  }
  // A domain that the bank lacks is taken to be like the whole bank.
  const auto mean_in = [&](const std::vector<double>& sums, std::size_t domain) {
    return domain_sizes_[domain] > 0
               ? sums[domain] / domain_masses_[domain]
               : std::reduce(sums.begin(), sums.end()) / std::reduce(domain_masses_.begin(), domain_masses_.end());
  };
  const std::vector<double> points = sum_by_domain(design_, &ExamItem::points);
  const std::vector<double> marks = sum_by_domain(design_, top_mark_of);
  double marks_per_question = 0.0;
  for (std::size_t domain = 0; domain < score_weights_.size(); ++domain) {
    marks_per_question += score_weights_[domain] * mean_in(marks, domain);
    score_weights_[domain] *= mean_in(points, domain);
  }
  const double total = std::reduce(score_weights_.begin(), score_weights_.end());
  for (double& weight : score_weights_) {
    weight /= total;
  }
  marks_rule_.questions = static_cast<int>(std::lround(marks_per_question * design_.rule.questions));
  // Unless all questions have as many marks, the total is not known, and neither is how far a pass rounds up.
  const auto is_usual = [&](const ExamItem& item) {
    return item.exam_weight() == 0.0 || std::abs(static_cast<double>(top_mark_of(item)) - marks_per_question) < 1e-9;
  };
  if (!std::ranges::all_of(design_.items, is_usual)) {
    marks_rule_.mark_low = std::max(0.0, marks_rule_.mark_low - 0.5 / marks_rule_.questions);
    marks_rule_.mark_high = std::min(1.0, marks_rule_.mark_high + 0.5 / marks_rule_.questions);
  }
}

double ExamModel::pass_probability_at(double ability) const {
  const double level = (ability - design_.population.mean) / design_.population.sd - design_.exam_gap.mean;
  ShareMoments score{.mean = 0.0, .variance = central_curves().passage_luck_at(design_.domains.size(), level)};
  for (std::size_t domain = 0; domain < design_.domains.size(); ++domain) {
    const double weight = score_weight(domain);
    const double accuracy = std::clamp(central_curves().accuracy[domain].at(level), 0.0, 1.0);
    score.mean += weight * accuracy;
    score.variance += weight * weight * central_curves().doubt[domain].at(level) +
                      draw_variance(domain, accuracy * (1.0 - accuracy) * central_curves().luck_at(domain, level));
  }
  return ScoreDistribution(marks_rule_.questions, score).pass_probability(marks_rule_);
}

}  // namespace ogive::analytics
