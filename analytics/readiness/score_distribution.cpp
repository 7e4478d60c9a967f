#include "ogive/analytics/readiness/score_distribution.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/check.hpp"

namespace ogive::analytics {

int PassRule::needed(double mark) const { return static_cast<int>(std::ceil(mark * questions - 1e-9)); }

double PassRule::passes(int right) const {
  if (mark_high <= mark_low) {
    return right >= needed(mark_low) ? 1.0 : 0.0;
  }
  return std::clamp((static_cast<double>(right) / questions - mark_low) / (mark_high - mark_low), 0.0, 1.0);
}

ShareMoments after_draw(const ShareMoments& accuracy, double questions) {
  const double luck = std::max(0.0, accuracy.mean * (1.0 - accuracy.mean) - accuracy.variance);
  return {.mean = accuracy.mean, .variance = accuracy.variance + luck / questions};
}

ScoreDistribution::ScoreDistribution(int questions, const ShareMoments& score)
    : mean_(std::clamp(score.mean, 1e-9, 1.0 - 1e-9)) {
  irt::check_positive("the number of questions", questions);
  const auto last = static_cast<std::size_t>(questions);
  const double n = questions;
  const double p = mean_;
  const double q = 1.0 - p;
  // The variance is p q (1 + (n - 1) rho) / n, where rho is the correlation between two of the learner's answers.
  const double others = std::max(1.0, n - 1.0);
  const double rho = std::clamp((score.variance * n / (p * q) - 1.0) / others, -0.98 / others, 0.98);
  const double gamma = rho / (1.0 - rho);

  // P(k + 1) / P(k) = rise(k) / fall(k). Walking outwards from the mean cannot overflow.
  const auto rise = [&](double k) { return (n - k) * (p + k * gamma); };
  const auto fall = [&](double k) { return (k + 1.0) * (q + (n - k - 1.0) * gamma); };
  constexpr double kNegligible = 1e-9;
  const auto start = static_cast<std::size_t>(std::lrint(n * p));
  chances_.assign(last + 1, 0.0);
  double total = chances_[start] = 1.0;
  for (std::size_t right = start; right < last && chances_[right] > kNegligible; ++right) {
    const auto k = static_cast<double>(right);
    total += chances_[right + 1] = rise(k) > 0.0 && fall(k) > 0.0 ? chances_[right] * (rise(k) / fall(k)) : 0.0;
  }
  for (std::size_t right = start; right > 0 && chances_[right] > kNegligible; --right) {
    const auto k = static_cast<double>(right - 1);
    total += chances_[right - 1] = rise(k) > 0.0 && fall(k) > 0.0 ? chances_[right] * (fall(k) / rise(k)) : 0.0;
  }
  const double scale = 1.0 / total;
  for (double& chance : chances_) {
    chance *= scale;
  }
}

double ScoreDistribution::pass_probability(const PassRule& rule) const {
  const int surely_enough = rule.needed(rule.mark_high);
  double sum = 0.0;
  for (int right = rule.needed(rule.mark_low); right < static_cast<int>(chances_.size()); ++right) {
    sum += chances_[static_cast<std::size_t>(right)] * (right >= surely_enough ? 1.0 : rule.passes(right));
  }
  return sum;
}

irt::Range ScoreDistribution::range() const {
  const std::size_t last = chances_.size() - 1;
  std::size_t right = 0;
  double below = 0.0;
  const auto next_quantile = [&](double share) {
    for (; right < last && below + chances_[right] < share; ++right) {
      below += chances_[right];
    }
    return (static_cast<double>(right) - 0.5 + (share - below) / chances_[right]) / static_cast<double>(last);
  };
  const double low = next_quantile(0.05);
  const double high = next_quantile(0.95);
  return {.value = mean_, .low = std::clamp(low, 0.0, mean_), .high = std::clamp(high, mean_, 1.0)};
}

}  // namespace ogive::analytics
