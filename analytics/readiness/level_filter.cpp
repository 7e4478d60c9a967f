#include "ogive/analytics/readiness/level_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ogive::analytics {
namespace {

/// Moments of exp(curve), in units of nodes from its highest one.
struct PeakMoments {
  double mass = 0.0;  // Relative to the height at that node.
  double offset = 0.0;
  double variance = 0.0;
};

PeakMoments sum_over_nodes(const irt::Curve& log_density, std::size_t peak) {
  constexpr float kNegligibleLogWeight = -10.0F;
  PeakMoments sums;
  double distance = -static_cast<double>(peak);
  for (const float value : log_density.values) {
    const float log_weight = value - log_density.values[peak];
    if (log_weight > kNegligibleLogWeight) {
      const double weight = std::exp(log_weight);
      sums.mass += weight;
      sums.offset += weight * distance;
      sums.variance += weight * distance * distance;
    }
    distance += 1.0;
  }
  const double offset = sums.offset / sums.mass;
  return {.mass = sums.mass, .offset = offset, .variance = sums.variance / sums.mass - offset * offset};
}

/// A density narrower than the grid is close to normal: Laplace's method, on the cubic through five nodes.
PeakMoments fit_peak(const irt::Curve& log_density, std::size_t peak, double bend) {
  const auto across = [&](std::size_t steps) {
    return double{log_density.values[peak + steps]} - log_density.values[peak - steps];
  };
  const double skew = std::clamp(0.5 * across(2) - across(1), -bend, bend);
  const double rise = 0.5 * across(1) - skew / 6.0;
  const double first_guess = std::clamp(rise / bend, -1.0, 1.0);
  const double offset = first_guess + 0.5 * first_guess * first_guess * skew / bend;
  const double variance = 1.0 / std::max(bend - skew * offset, 0.5 * bend);
  const double height = std::min(0.5 * rise * first_guess, 600.0);  // Stays finite for millions of answers.
  return {
      .mass = std::exp(height) * std::sqrt(2.0 * std::numbers::pi * variance), .offset = offset, .variance = variance};
}

struct Update {
  double mean = 0.0;
  double variance = 0.0;
  double log_evidence = 0.0;
};

/// The moments of N(mean, variance) times the likelihood.
Update match_moments(double mean, double variance, irt::Curve log_density) {
  const auto first = static_cast<float>(irt::Curve::kFirst - mean);
  const auto half_precision = static_cast<float>(0.5 / variance);
  for (int node = 0; node < int{irt::Curve::kNodes}; ++node) {
    const float gap = first + static_cast<float>(irt::Curve::kSpacing) * static_cast<float>(node);
    log_density.values[static_cast<std::size_t>(node)] -= half_precision * gap * gap;
  }
  const auto& values = log_density.values;
  const auto peak = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
  const std::size_t inner = std::clamp<std::size_t>(peak, 2, irt::Curve::kNodes - 3);
  const double bend = 2.0 * values[inner] - values[inner - 1] - values[inner + 1];
  constexpr double kSharpestResolved = 1.0;  // An SD of one node.
  const bool narrow = bend > kSharpestResolved;
  const std::size_t centre = narrow ? inner : peak;
  const PeakMoments moments = narrow ? fit_peak(log_density, inner, bend) : sum_over_nodes(log_density, peak);
  // Beside a cliff, or the grid's end, nearly all the mass can fall on one node: it still fills that node's cell.
  const double cell_variance = narrow ? 0.0 : 1.0 / 12.0;
  return {.mean = irt::Curve::level(centre) + irt::Curve::kSpacing * moments.offset,
          .variance = irt::Curve::kSpacing * irt::Curve::kSpacing * std::max(moments.variance, cell_variance),
          .log_evidence = values[centre] +
                          std::log(moments.mass * irt::Curve::kSpacing / std::sqrt(2.0 * std::numbers::pi * variance))};
}

}  // namespace

LevelFilter::LevelFilter(const ExamModel& model, const BankCurves& curves, const LevelVariation& variation)
    : model_(&model),
      curves_(&curves),
      variation_(variation),
      means_(model.design().domains.size()),
      covariance_(means_.size() * means_.size()) {
  widen(1.0, variation.domain_sd * variation.domain_sd);
}

void LevelFilter::absorb(const Sitting& sitting, std::span<const irt::Response> answers) {
  constexpr double kFullSitting = 10.0;  // Answers. A shorter sitting changes the learner in proportion.
  if (last_answers_ > 0) {
    const double share = std::min(1.0, static_cast<double>(last_answers_) / kFullSitting);
    for (double& mean : means_) {
      mean += share * variation_.sitting_gain;
    }
    drift(share * variation_.sitting_sd * variation_.sitting_sd);
  }
  wait_until(sitting.time);
  absorb(answers);
  last_answers_ = answers.size();
}

void LevelFilter::wait_until(std::optional<std::int64_t> time) {
  constexpr double kMonth = 30.0 * 24.0 * 3600.0;
  constexpr double kMostVariance = 0.5;  // Even after years, old answers say something.
  if (time && time_ && *time > *time_) {
    const double months = static_cast<double>(*time - *time_) / kMonth;
    drift(-kMostVariance * std::expm1(-months * variation_.monthly_sd * variation_.monthly_sd / kMostVariance));
  }
  time_ = std::max(time_, time);
}

irt::Normal LevelFilter::level(std::size_t domain) const {
  return {.mean = means_[domain], .sd = std::sqrt(covariance(domain, domain))};
}

irt::Normal LevelFilter::overall_level() const {
  const std::vector<ExamDomain>& domains = model_->design().domains;
  double mean = 0.0;
  double variance = 0.0;
  for (std::size_t first = 0; first < domains.size(); ++first) {
    mean += domains[first].weight * means_[first];
    for (std::size_t second = 0; second < domains.size(); ++second) {
      variance += domains[first].weight * domains[second].weight * covariance(first, second);
    }
  }
  return {.mean = mean, .sd = std::sqrt(variance)};
}

/// Adds `domain_variance` to each domain alone, and to all together the rest of `overall_variance`.
void LevelFilter::widen(double overall_variance, double domain_variance) {
  double shared = overall_variance;
  for (const ExamDomain& domain : model_->design().domains) {
    shared -= domain.weight * domain.weight * domain_variance;
  }
  for (double& entry : covariance_) {
    entry += std::max(0.0, shared);
  }
  for (std::size_t domain = 0; domain < means_.size(); ++domain) {
    covariance_[domain * (means_.size() + 1)] += domain_variance;
  }
}

void LevelFilter::drift(double variance) {
  constexpr double kOwnShare = 0.25;  // Studying one domain can lift it alone.
  widen(variance, kOwnShare * variance);
}

void LevelFilter::absorb(std::span<const irt::Response> answers) {
  thread_local std::vector<std::optional<irt::Curve>> scratch;
  std::vector<std::optional<irt::Curve>>& sums = scratch;
  sums.resize(means_.size());
  for (const irt::Response answer : answers) {
    std::optional<irt::Curve>& sum = sums[model_->domain_of(answer.item())];
    if (sum) {
      sum->add(curves_->table.log_probability(answer.row()));
    } else {
      sum = curves_->table.log_probability(answer.row());
    }
  }
  for (std::size_t domain = 0; domain < sums.size(); ++domain) {
    if (std::optional<irt::Curve>& sum = sums[domain]) {
      absorb(domain, *sum);
      sum.reset();
    }
  }
}

void LevelFilter::absorb(std::size_t domain, const irt::Curve& log_likelihood) {
  const std::size_t count = means_.size();
  const double variance = covariance(domain, domain);
  const Update update = match_moments(means_[domain], variance, log_likelihood);
  log_evidence_ += update.log_evidence;

  // The other domains follow by their regression on this one. Its own row changes last, as the others read it.
  const double shift = (update.mean - means_[domain]) / variance;
  const double shrink = (variance - update.variance) / (variance * variance);
  const std::size_t own_row = domain * count;
  for (std::size_t step = 1; step <= count; ++step) {
    const std::size_t row = domain + step < count ? domain + step : domain + step - count;
    const double link = covariance_[own_row + row];
    means_[row] += link * shift;
    for (std::size_t column = 0; column < count; ++column) {
      covariance_[row * count + column] -= link * shrink * covariance_[own_row + column];
    }
  }
}

}  // namespace ogive::analytics
