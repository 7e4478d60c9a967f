#include "ogive/irt/fit/acceleration.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

namespace ogive::irt::em {
namespace {

constexpr Eigen::Index kRememberedCycles = 8;
constexpr double kLongestLeap = 1.0;

/// Visits every number that one cycle hands to the next.
template <typename SomeEstimates, typename Visit>
void for_each_value(SomeEstimates& estimates, const Visit& visit) {
  for (auto& item : estimates.items) {
    for (auto* value : {&item.slope, &item.intercept, &item.guessing, &item.slope_variance, &item.intercept_variance,
                        &item.covariance}) {
      visit(*value);
    }
    std::ranges::for_each(item.shape, visit);
  }
  auto& prior = estimates.prior;
  for (auto* value : {&prior.slope_mean, &prior.slope_sd, &prior.intercept_mean, &prior.intercept_sd,
                      &prior.guessing_shift, &estimates.targeting.rate, &estimates.targeting.takers.mean,
                      &estimates.targeting.takers.sd, &estimates.population.mean, &estimates.population.sd}) {
    visit(*value);
  }
  for (auto& group : estimates.groups) {
    visit(group.mean);
    visit(group.sd);
  }
}

Eigen::VectorXd values_of(const Estimates& estimates) {
  std::vector<double> values;
  for_each_value(estimates, [&](double value) { values.push_back(value); });
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

void set_values(Estimates& estimates, const Eigen::VectorXd& values) {
  Eigen::Index index = 0;
  for_each_value(estimates, [&](double& value) { value = values[index++]; });
}

}  // namespace

Eigen::VectorXd scaled_change(const Estimates& before, const Estimates& after, const Cycle& cycle) {
  const std::vector<Vector3>& errors = cycle.errors;
  const ItemPrior& from = before.prior;
  const ItemPrior& to = after.prior;
  constexpr Eigen::Index kShared = 8;
  Eigen::VectorXd change(kShared + 3 * std::ssize(errors) + 2 * std::ssize(after.groups) +
                         std::ssize(cycle.shape_errors));
  change.head<kShared>() << to.slope_mean - from.slope_mean, to.slope_sd - from.slope_sd,
      to.intercept_mean - from.intercept_mean, to.intercept_sd - from.intercept_sd,
      to.guessing_shift - from.guessing_shift, after.targeting.rate - before.targeting.rate,
      after.population.mean - before.population.mean, after.population.sd - before.population.sd;
  for (std::size_t item = 0; item < errors.size(); ++item) {
    const Vector3 step = parameters(after.items[item]) - parameters(before.items[item]);
    change.segment<3>(kShared + 3 * static_cast<Eigen::Index>(item)) =
        step.cwiseQuotient((10.0 * errors[item]).cwiseMax(1.0));
  }
  Eigen::Index next = kShared + 3 * std::ssize(errors);
  for (std::size_t group = 0; group < after.groups.size(); ++group) {
    change[next++] = after.groups[group].mean - before.groups[group].mean;
    change[next++] = after.groups[group].sd - before.groups[group].sd;
  }
  auto error = cycle.shape_errors.begin();
  for (std::size_t item = 0; item < errors.size(); ++item) {
    for (std::size_t place = 0; place < after.items[item].shape.size(); ++place) {
      change[next++] =
          (after.items[item].shape[place] - before.items[item].shape[place]) / std::max(1.0, 10.0 * *error++);
    }
  }
  return change;
}

void Accelerator::remember(Past latest) {
  if (!history_.empty() && latest.change.squaredNorm() > 2.0 * history_.back().change.squaredNorm()) {
    history_.clear();  // The last leap made things worse: the past is no guide here.
  }
  if (std::ssize(history_) == kRememberedCycles) {
    history_.pop_front();
  }
  const Eigen::Index kept = std::ssize(history_);
  history_.push_back(std::move(latest));
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(kept + 1, kept + 1);
  products.topLeftCorner(kept, kept) = products_.bottomRightCorner(kept, kept);
  for (Eigen::Index column = 0; const Past& past : history_) {
    products(kept, column++) = past.change.dot(history_.back().change);
  }
  products(kept, kept) *= 1.0 + 1e-6;  // Successive changes are nearly parallel.
  products_ = std::move(products);
}

void Accelerator::extrapolate(Estimates& outcome, const Eigen::VectorXd& change) {
  remember({.outcome = values_of(outcome), .change = change});
  // Once they sum to 1, these weights give the shortest weighted sum of changes.
  const Eigen::LLT<Eigen::MatrixXd> factor(products_);
  const Eigen::MatrixXd weights = factor.solve(Eigen::MatrixXd::Ones(products_.rows(), 1));
  if (factor.info() != Eigen::Success || !weights.allFinite()) {
    return;
  }
  const Eigen::VectorXd& latest = history_.back().outcome;
  Eigen::VectorXd leap = Eigen::VectorXd::Zero(latest.size());
  for (Eigen::Index row = 0; const Past& past : history_) {
    leap += weights(row++, 0) / weights.sum() * (past.outcome - latest);
  }
  set_values(outcome, latest + kLongestLeap / std::max(kLongestLeap, leap.cwiseAbs().maxCoeff()) * leap);
}

bool Damper::notices_swinging(const Eigen::VectorXd& change) {
  constexpr int kMostSwings = 12;
  constexpr double kShortestShare = 1.0 / 16.0;
  // A swing undoes at least half of the change before it.
  if (previous_change_.size() > 0 && change.dot(previous_change_) < -0.5 * previous_change_.squaredNorm()) {
    ++swings_;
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
    set_values(outcome, (1.0 - share_) * values_of(start) + share_ * values_of(outcome));
  }
}

}  // namespace ogive::irt::em
