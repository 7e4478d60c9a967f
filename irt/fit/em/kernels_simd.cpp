// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "ogive/irt/fit/em/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ogive/irt/fit/em/kernels_simd.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace ogive::irt::em::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;  // So that a row is a whole number of runs of four vectors.
using Floats = hn::Vec<Tag>;

// exp(-30) is nothing beside 1, and products of such numbers stay clear of the slow subnormal range.
constexpr float kLowestExponent = -30.0F;
// A long sum is taken in runs, each moved to peak at zero, so that floats keep the differences between nodes.
constexpr std::size_t kRunLength = 128;

constexpr NodeRow kZeros{};

constexpr NodeRow kAbilities = [] {
  NodeRow row;
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    row.at[node] = static_cast<float>(node_ability(node));
  }
  return row;
}();

// log(density * spacing) of the standard normal is this row plus the constant.
constexpr NodeRow kLogDensity = [] {
  NodeRow row;
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    row.at[node] = static_cast<float>(-0.5 * node_ability(node) * node_ability(node));
  }
  return row;
}();
const double kLogDensityConstant = std::log(kNodeSpacing * std::numbers::inv_sqrtpi / std::numbers::sqrt2);

HWY_INLINE std::size_t lanes() { return hn::Lanes(Tag()); }
HWY_INLINE Floats all(double value) { return hn::Set(Tag(), static_cast<float>(value)); }
HWY_INLINE Floats load(const NodeRow& row, std::size_t node) { return hn::Load(Tag(), row.at.data() + node); }
HWY_INLINE void store(Floats values, NodeRow& row, std::size_t node) { hn::Store(values, Tag(), row.at.data() + node); }
HWY_INLINE float total(Floats values) { return hn::GetLane(hn::SumOfLanes(Tag(), values)); }
HWY_INLINE Floats bounded_exp(Floats x) { return hn::Exp(Tag(), hn::Max(x, all(kLowestExponent))); }

/// An item's uncertain log-odds are stood in for by two points, one standard deviation each way.
HWY_INLINE int point_count(const ItemPosterior& item) { return item.intercept_variance > 0.0 ? 2 : 1; }

HWY_INLINE Floats log_odds(const ItemPosterior& item, Floats theta, int point) {
  const Floats linear = hn::MulAdd(all(item.slope_variance), theta, all(2.0 * item.covariance));
  const Floats sd = hn::Sqrt(hn::Max(hn::MulAdd(linear, theta, all(item.intercept_variance)), all(0.0)));
  return hn::MulAdd(sd, all(point == 0 ? 1.0 : -1.0), hn::MulAdd(all(item.slope), theta, all(item.intercept)));
}

/// logistic(z), given small = exp(-|z|).
HWY_INLINE Floats logistic_from(Floats z, Floats small) {
  return hn::Div(hn::IfThenElse(hn::Lt(z, all(0.0)), small, all(1.0)), hn::Add(all(1.0), small));
}

/// Adds the answers' rows to `sum`, then takes out its highest value and returns that.
HWY_INLINE float add_rows(const NodeRow* table, std::span<const Response> answers, NodeRow& sum) {
  const std::size_t n = lanes();
  Floats highest = all(-1e30);
  for (std::size_t node = 0; node < kNodeCount; node += 4 * n) {
    Floats s0 = load(sum, node);
    Floats s1 = load(sum, node + n);
    Floats s2 = load(sum, node + 2 * n);
    Floats s3 = load(sum, node + 3 * n);
    // Two rows at a time, so that an addition need not wait for the one before.
    for (std::size_t answer = 0; answer < answers.size(); answer += 2) {
      const NodeRow& row = table[answers[answer].row()];
      const NodeRow& next = answer + 1 < answers.size() ? table[answers[answer + 1].row()] : kZeros;
      s0 = hn::Add(s0, hn::Add(load(row, node), load(next, node)));
      s1 = hn::Add(s1, hn::Add(load(row, node + n), load(next, node + n)));
      s2 = hn::Add(s2, hn::Add(load(row, node + 2 * n), load(next, node + 2 * n)));
      s3 = hn::Add(s3, hn::Add(load(row, node + 3 * n), load(next, node + 3 * n)));
    }
    store(s0, sum, node);
    store(s1, sum, node + n);
    store(s2, sum, node + 2 * n);
    store(s3, sum, node + 3 * n);
    highest = hn::Max(highest, hn::Max(hn::Max(s0, s1), hn::Max(s2, s3)));
  }
  highest = hn::MaxOfLanes(Tag(), highest);
  for (std::size_t node = 0; node < kNodeCount; node += n) {
    store(hn::Sub(load(sum, node), highest), sum, node);
  }
  return hn::GetLane(highest);
}

HWY_INLINE void add_to_rows(const NodePosterior& posterior, std::span<const Response> answers, NodeRow* counts,
                            float* variances) {
  const NodeRow& weights = posterior.weights;
  const std::size_t n = lanes();
  for (std::size_t node = 0; node < kNodeCount; node += 4 * n) {
    const Floats w0 = load(weights, node);
    const Floats w1 = load(weights, node + n);
    const Floats w2 = load(weights, node + 2 * n);
    const Floats w3 = load(weights, node + 3 * n);
    const float variance = node == 0 ? static_cast<float>(posterior.variance) : 0.0F;
    for (const Response answer : answers) {
      variances[answer.row()] += variance;
      NodeRow& row = counts[answer.row()];
      store(hn::Add(w0, load(row, node)), row, node);
      store(hn::Add(w1, load(row, node + n)), row, node + n);
      store(hn::Add(w2, load(row, node + 2 * n)), row, node + 2 * n);
      store(hn::Add(w3, load(row, node + 3 * n)), row, node + 3 * n);
    }
  }
}

HWY_INLINE void find_posterior(const NodeRow* table, std::span<const Response> answers, NodePosterior& posterior) {
  NodeRow log_joint = kLogDensity;
  double offset = kLogDensityConstant;
  for (std::size_t done = 0; done < answers.size(); done += kRunLength) {
    offset += add_rows(table, answers.subspan(done, std::min(kRunLength, answers.size() - done)), log_joint);
  }

  Floats mass = all(0.0);
  Floats first = all(0.0);
  Floats second = all(0.0);
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    const Floats weight = bounded_exp(load(log_joint, node));
    const Floats moment = hn::Mul(weight, load(kAbilities, node));
    store(weight, posterior.weights, node);
    mass = hn::Add(mass, weight);
    first = hn::Add(first, moment);
    second = hn::MulAdd(moment, load(kAbilities, node), second);
  }
  const float sum = total(mass);
  const float scale = 1.0F / sum;
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    store(hn::Mul(load(posterior.weights, node), all(scale)), posterior.weights, node);
  }
  posterior.log_likelihood = offset + std::log(sum);
  posterior.mean = total(first) * scale;
  posterior.variance = total(second) * scale - posterior.mean * posterior.mean;
  if (posterior.variance < kNarrowVariance) {
    refine_narrow_posterior(log_joint, offset, posterior);
  }
}

/// Running sums, by lane, of a symmetric 3 x 3 matrix's lower triangle.
class TriangleSums {
 public:
  HWY_INLINE void add(std::size_t row, std::size_t column, Floats x, Floats y) {
    float* const sum = &sums_[8 * (row * (row + 1) / 2 + column)];
    hn::Store(hn::MulAdd(x, y, hn::Load(Tag(), sum)), Tag(), sum);
  }

  [[nodiscard]] HWY_INLINE Matrix3 matrix() const {
    const auto sum = [this](std::size_t entry) HWY_ATTR { return total(hn::Load(Tag(), &sums_[8 * entry])); };
    return {{{sum(0), sum(1), sum(3)}, {sum(1), sum(2), sum(4)}, {sum(3), sum(4), sum(5)}}};
  }

 private:
  alignas(32) std::array<float, 48> sums_{};
};

void tabulate_item(const ItemPosterior& item, NodeRow& wrong, NodeRow& right) {
  const int points = point_count(item);
  const Floats share = all(1.0 / points);
  const Floats log_not_guessed = all(item.guessing > 0.0 ? std::log1p(-item.guessing) : 0.0);
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    Floats wrong_sum = log_not_guessed;
    Floats right_sum = all(0.0);
    for (int point = 0; point < points; ++point) {
      const Floats z = log_odds(item, load(kAbilities, node), point);
      const Floats small = bounded_exp(hn::Neg(hn::Abs(z)));
      const Floats softplus = hn::Log1p(Tag(), small);
      Floats log_right = hn::Sub(hn::Min(z, all(0.0)), softplus);
      if (item.guessing > 0.0) {
        log_right = hn::Log(Tag(), hn::MulAdd(all(1.0 - item.guessing), logistic_from(z, small), all(item.guessing)));
      }
      wrong_sum = hn::NegMulAdd(share, hn::Add(hn::Max(z, all(0.0)), softplus), wrong_sum);
      right_sum = hn::MulAdd(share, log_right, right_sum);
    }
    store(wrong_sum, wrong, node);
    store(right_sum, right, node);
  }
}

void posterior_of_learner(const NodeRow* table, std::span<const Response> answers, NodePosterior& posterior) {
  find_posterior(table, answers, posterior);
}

void add_learners(const NodeRow* table, const Responses& responses, std::size_t first, std::size_t last,
                  NodeRow* counts, float* variances, LearnerSums& result) {
  LearnerSums sums;
  NodePosterior posterior;
  for (std::size_t learner = first; learner < last; ++learner) {
    const auto answers = responses.of(learner);
    if (answers.empty()) {
      continue;
    }
    find_posterior(table, answers, posterior);
    add_to_rows(posterior, answers, counts, variances);
    const double reliability = std::max(0.0, 1.0 - posterior.variance);
    sums.log_likelihood += posterior.log_likelihood;
    sums.ability += posterior.mean;
    sums.squared_ability += posterior.mean * posterior.mean + posterior.variance;
    sums.reliability += reliability;
    sums.squared_reliability += reliability * reliability;
  }
  result = sums;
}

// With p = logistic(z), q = 1 - p and P = c + (1 - c) p, the scores by (z, logit c) are (-p, -c) for a wrong answer
// and (u, v) = (1 - c) q / P * (p, c) for a right one. The missing information is a score's variance over the
// learner's posterior (Louis 1982), to first order the square of its derivative by ability.
void differentiate_item(const ItemPosterior& item, const NodeRow& wrong, const NodeRow& right,
                        ItemDerivatives& result) {
  const int points = point_count(item);
  const Floats a = all(item.slope);
  const Floats c = all(item.guessing);
  const Floats not_c = all(1.0 - item.guessing);
  Floats by_slope = all(0.0);
  Floats by_intercept = all(0.0);
  Floats by_guessing = all(0.0);
  Floats ability_sum = all(0.0);
  TriangleSums information;
  TriangleSums missing;
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    const Floats theta = load(kAbilities, node);
    const Floats wrongs = hn::Mul(load(wrong, node), all(1.0 / points));
    const Floats rights = hn::Mul(load(right, node), all(1.0 / points));
    const auto add_missing = [&](Floats count, Floats score, Floats by_z, Floats guessing_by_z) HWY_ATTR {
      const Floats d1 = hn::Mul(a, by_z);
      const Floats d0 = hn::MulAdd(theta, d1, score);
      const Floats d2 = hn::Mul(a, guessing_by_z);
      missing.add(0, 0, hn::Mul(count, d0), d0);
      missing.add(1, 0, hn::Mul(count, d1), d0);
      missing.add(1, 1, hn::Mul(count, d1), d1);
      missing.add(2, 0, hn::Mul(count, d2), d0);
      missing.add(2, 1, hn::Mul(count, d2), d1);
      missing.add(2, 2, hn::Mul(count, d2), d2);
    };
    for (int point = 0; point < points; ++point) {
      const Floats z = log_odds(item, theta, point);
      const Floats small = bounded_exp(hn::Neg(hn::Abs(z)));
      const Floats p = logistic_from(z, small);
      const Floats q = logistic_from(hn::Neg(z), small);
      const Floats odds_against = hn::Div(hn::Mul(not_c, q), hn::MulAdd(not_c, p, c));
      const Floats u = hn::Mul(odds_against, p);
      const Floats v = hn::Mul(odds_against, c);

      const Floats residual = hn::NegMulAdd(wrongs, p, hn::Mul(rights, u));
      by_slope = hn::MulAdd(residual, theta, by_slope);
      by_intercept = hn::Add(by_intercept, residual);
      by_guessing = hn::Add(by_guessing, hn::NegMulAdd(wrongs, c, hn::Mul(rights, v)));

      const Floats answers = hn::Add(wrongs, rights);
      const Floats weight = hn::Mul(answers, u);
      ability_sum = hn::MulAdd(answers, theta, ability_sum);
      information.add(0, 0, hn::Mul(weight, theta), hn::Mul(p, theta));
      information.add(1, 0, hn::Mul(weight, theta), p);
      information.add(1, 1, weight, p);
      information.add(2, 0, hn::Mul(weight, theta), c);
      information.add(2, 1, weight, c);
      information.add(2, 2, hn::Mul(answers, v), c);

      add_missing(wrongs, p, hn::Mul(p, q), all(0.0));
      add_missing(rights, u, hn::Mul(u, hn::Sub(hn::Sub(q, p), u)), hn::Neg(hn::Mul(v, hn::Add(p, u))));
    }
  }
  result.gradient = {total(by_slope), total(by_intercept), total(by_guessing)};
  result.information = information.matrix();
  result.ability_sum = total(ability_sum);
  result.missing = missing.matrix();
}

}  // namespace
}  // namespace ogive::irt::em::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ogive::irt::em {

HWY_EXPORT(tabulate_item);
HWY_EXPORT(posterior_of_learner);
HWY_EXPORT(add_learners);
HWY_EXPORT(differentiate_item);

void tabulate(const ItemPosterior& item, NodeRow& wrong, NodeRow& right) {
  HWY_DYNAMIC_DISPATCH(tabulate_item)(item, wrong, right);
}

NodePosterior node_posterior(std::span<const NodeRow> table, std::span<const Response> answers) {
  NodePosterior posterior;
  HWY_DYNAMIC_DISPATCH(posterior_of_learner)(table.data(), answers, posterior);
  return posterior;
}

LearnerSums add_posteriors(std::span<const NodeRow> table, const Responses& responses, std::size_t first,
                           std::size_t last, std::span<NodeRow> counts, std::span<float> variances) {
  LearnerSums sums;
  HWY_DYNAMIC_DISPATCH(add_learners)(table.data(), responses, first, last, counts.data(), variances.data(), sums);
  return sums;
}

ItemDerivatives differentiate(const ItemPosterior& item, const NodeRow& wrong, const NodeRow& right) {
  ItemDerivatives derivatives;
  HWY_DYNAMIC_DISPATCH(differentiate_item)(item, wrong, right, derivatives);
  return derivatives;
}

}  // namespace ogive::irt::em
#endif
