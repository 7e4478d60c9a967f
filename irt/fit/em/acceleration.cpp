#include "ogive/irt/fit/em/acceleration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ogive::irt::em {
namespace {

constexpr std::size_t kRememberedCycles = 8;
constexpr double kLongestLeap = 1.0;

/// Visits every number that one cycle hands to the next.
template <typename SomeEstimates, typename Visit>
void for_each_value(SomeEstimates& estimates, const Visit& visit) {
  for (auto& item : estimates.items) {
    for (auto* value : {&item.slope, &item.intercept, &item.guessing, &item.slope_variance, &item.intercept_variance,
                        &item.covariance}) {
      visit(*value);
    }
  }
  auto& prior = estimates.prior;
  for (auto* value : {&prior.slope_mean, &prior.slope_sd, &prior.intercept_mean, &prior.intercept_sd,
                      &prior.guessing_shift, &estimates.targeting.rate, &estimates.targeting.takers.mean,
                      &estimates.targeting.takers.sd, &estimates.population.mean, &estimates.population.sd}) {
    visit(*value);
  }
}

}  // namespace

std::vector<double> scaled_change(const Estimates& before, const Estimates& after, std::span<const Vector3> errors) {
  const ItemPrior& from = before.prior;
  const ItemPrior& to = after.prior;
  std::vector<double> change{to.slope_mean - from.slope_mean,
                             to.slope_sd - from.slope_sd,
                             to.intercept_mean - from.intercept_mean,
                             to.intercept_sd - from.intercept_sd,
                             to.guessing_shift - from.guessing_shift,
                             after.targeting.rate - before.targeting.rate,
                             after.population.mean - before.population.mean,
                             after.population.sd - before.population.sd};
  change.reserve(change.size() + 3 * errors.size());
  for (std::size_t item = 0; item < errors.size(); ++item) {
    const Vector3 step = plus(parameters(after.items[item]), parameters(before.items[item]), -1.0);
    for (std::size_t parameter = 0; parameter < 3; ++parameter) {
      change.push_back(step[parameter] / std::max(1.0, 10.0 * errors[item][parameter]));
    }
  }
  return change;
}

void Accelerator::remember(std::vector<double> outcome, const std::vector<double>& change) {
  const auto product_with = [&](const std::vector<double>& other) {
    return std::transform_reduce(change.begin(), change.end(), other.begin(), 0.0);
  };
  const double size = product_with(change);
  if (!history_.empty() && size > 2.0 * history_.back().products.back()) {
    history_.clear();  // The last leap made things worse: the past is no guide here.
  }
  if (history_.size() == kRememberedCycles) {
    history_.pop_front();
    for (Past& past : history_) {
      past.products.pop_front();
    }
  }
  Past latest{.outcome = std::move(outcome), .change = change};
  for (const Past& past : history_) {
    latest.products.push_back(product_with(past.change));
  }
  latest.products.push_back(size);
  history_.push_back(std::move(latest));
}

/// Weights that sum to 1 and give the shortest weighted sum of changes; empty if there are none.
std::vector<double> Accelerator::mixture() const {
  SymmetricMatrix products(history_.size());
  for (std::size_t row = 0; row < history_.size(); ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      products(row, column) = history_[row].products[column] * (row == column ? 1.0 + 1e-6 : 1.0);
    }
  }
  auto weights = products.solve(std::vector(history_.size(), 1.0)).value_or(std::vector<double>{});
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) {
    weight /= sum;
  }
  return weights;
}

void Accelerator::extrapolate(Estimates& outcome, const std::vector<double>& change) {
  std::vector<double> values;
  for_each_value(outcome, [&](double value) { values.push_back(value); });
  remember(values, change);

  const std::vector<double> weights = mixture();
  std::vector<double> leap(values.size());
  for (std::size_t past = 0; past + 1 < weights.size(); ++past) {
    for (std::size_t index = 0; index < leap.size(); ++index) {
      leap[index] += weights[past] * (history_[past].outcome[index] - values[index]);
    }
  }
  double longest = kLongestLeap;
  for (const double distance : leap) {
    longest = std::max(longest, std::abs(distance));
  }
  const double share = kLongestLeap / longest;
  std::size_t index = 0;
  for_each_value(outcome, [&](double& value) { value += share * leap[index++]; });
}

bool Damper::notices_swinging(const std::vector<double>& change) {
  constexpr int kMostSwings = 12;
  constexpr double kShortestShare = 1.0 / 16.0;
  if (!previous_change_.empty()) {
    // A swing undoes at least half of the change before it.
    const auto product_with = [&](const std::vector<double>& other) {
      return std::transform_reduce(other.begin(), other.end(), previous_change_.begin(), 0.0);
    };
    swings_ += product_with(change) < -0.5 * product_with(previous_change_) ? 1 : 0;
  }
  previous_change_ = change;
  if (swings_ < kMostSwings || share_ <= kShortestShare) {
    return false;
  }
  swings_ = 0;
  share_ /= 2.0;
  return true;
}

void Damper::shorten(const Estimates& start, Estimates& outcome) const {
  if (share_ < 1.0) {
    std::vector<double> from;
    for_each_value(start, [&](double value) { from.push_back(value); });
    std::size_t index = 0;
    for_each_value(outcome, [&](double& value) { value = std::lerp(from[index++], value, share_); });
  }
}

}  // namespace ogive::irt::em
