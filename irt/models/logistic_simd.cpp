// The logistic model: P(right) = c + (1 - c) logistic(z), with the log-odds z = slope * theta + intercept.
#include <algorithm>
#include <cmath>

#include "ogive/irt/item_model.hpp"
#include "ogive/irt/population.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ogive/irt/models/logistic_simd.cpp"
#include <hwy/foreach_target.h>

#include "ogive/irt/models/row_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace ogive::irt::HWY_NAMESPACE {
namespace {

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

/// Running sums, by lane, of a symmetric 3 x 3 matrix's lower triangle.
class TriangleSums {
 public:
  HWY_INLINE void add(std::size_t row, std::size_t column, Floats x, Floats y) {
    float* const sum = &sums_[8 * (row * (row + 1) / 2 + column)];
    hn::Store(hn::MulAdd(x, y, hn::Load(Tag(), sum)), Tag(), sum);
  }

  [[nodiscard]] HWY_INLINE std::array<std::array<double, 3>, 3> matrix() const {
    const auto sum = [this](std::size_t entry) HWY_ATTR { return total(hn::Load(Tag(), &sums_[8 * entry])); };
    return {{{sum(0), sum(1), sum(3)}, {sum(1), sum(2), sum(4)}, {sum(3), sum(4), sum(5)}}};
  }

 private:
  alignas(32) std::array<float, 48> sums_{};
};

void tabulate_item(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) {
  const int points = point_count(item);
  const Floats share = all(1.0 / points);
  const Floats log_not_guessed = all(item.guessing > 0.0 ? std::log1p(-item.guessing) : 0.0);
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    Floats wrong_sum = log_not_guessed;
    Floats right_sum = all(0.0);
    for (int point = 0; point < points; ++point) {
      const Floats z = log_odds(item, load(abilities, node), point);
      const Floats small = bounded_exp(hn::Neg(hn::Abs(z)));
      const Floats softplus = hn::Log1p(Tag(), small);
      Floats log_right = hn::Sub(hn::Min(z, all(0.0)), softplus);
      if (item.guessing > 0.0) {
        log_right = hn::Log(Tag(), hn::MulAdd(all(1.0 - item.guessing), logistic_from(z, small), all(item.guessing)));
      }
      wrong_sum = hn::NegMulAdd(share, hn::Add(hn::Max(z, all(0.0)), softplus), wrong_sum);
      right_sum = hn::MulAdd(share, log_right, right_sum);
    }
    store(wrong_sum, rows[0], node);
    store(right_sum, rows[1], node);
  }
}

// With p = logistic(z), q = 1 - p and P = c + (1 - c) p, the scores by (z, logit c) are (-p, -c) for a wrong answer
// and (u, v) = (1 - c) q / P * (p, c) for a right one. The missing information is a score's variance over the
// learner's posterior (Louis 1982), to first order the square of its derivative by ability.
Derivatives differentiate_item(const ItemPosterior& item, const NodeRow& abilities, std::span<const NodeRow> counts) {
  const int points = point_count(item);
  const Floats a = all(item.slope);
  const Floats c = all(item.guessing);
  const Floats not_c = all(1.0 - item.guessing);
  Floats by_slope = all(0.0);
  Floats by_intercept = all(0.0);
  Floats by_guessing = all(0.0);
  TriangleSums information;
  TriangleSums missing;
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    const Floats theta = load(abilities, node);
    const Floats wrongs = hn::Mul(load(counts[0], node), all(1.0 / points));
    const Floats rights = hn::Mul(load(counts[1], node), all(1.0 / points));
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
  return {.gradient = {total(by_slope), total(by_intercept), total(by_guessing)},
          .information = information.matrix(),
          .missing = missing.matrix()};
}

}  // namespace
}  // namespace ogive::irt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ogive::irt {
namespace {

HWY_EXPORT(tabulate_item);
HWY_EXPORT(differentiate_item);

class LogisticModel final : public ItemModel {
 public:
  [[nodiscard]] std::size_t outcome_count(const ItemPosterior& /*item*/) const override { return 2; }

  [[nodiscard]] double probability(const ItemPosterior& item, double theta, std::size_t outcome) const override {
    const double z = averaged_log_odds(item, theta);
    return outcome == 1 ? item.guessing + (1.0 - item.guessing) * logistic(z) : (1.0 - item.guessing) * logistic(-z);
  }

  [[nodiscard]] double log_probability(const ItemPosterior& item, double theta, std::size_t outcome) const override {
    const double z = averaged_log_odds(item, theta);
    if (item.guessing == 0.0) {
      return log_logistic(outcome == 1 ? z : -z);
    }
    return outcome == 1 ? std::log(item.guessing + (1.0 - item.guessing) * logistic(z))
                        : std::log1p(-item.guessing) + log_logistic(-z);
  }

  void curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const override {
    for (std::size_t node = 0; node < abilities.size(); ++node) {
      const double theta = abilities[node];
      const double variance = log_odds_variance(item, theta);
      const double spread = 1.0 + kLogisticFlattening * variance;
      const double centre = item.slope * theta + item.intercept;
      const double small = std::exp(-std::abs(centre) / std::sqrt(spread));
      const double knows = (centre >= 0.0 ? 1.0 : small) / (1.0 + small);
      const double wrong = (1.0 - item.guessing) * (centre >= 0.0 ? small : 1.0) / (1.0 + small);
      const double right = item.guessing + (1.0 - item.guessing) * knows;
      if (!out.probabilities.empty()) {
        out.probabilities[node] = wrong;
        out.probabilities[abilities.size() + node] = right;
      }
      if (!out.information.empty()) {
        const double rise =
            item.slope - centre * kLogisticFlattening * (item.slope_variance * theta + item.covariance) / spread;
        out.information[node] = right > 0.0 ? rise * rise / spread * wrong * knows * (knows / right) : 0.0;
      }
      if (!out.skew.empty()) {
        out.skew[node] = out.information[node] * item.slope * (1.0 - 2.0 * knows);  // Times P'' / P'.
      }
      if (!out.doubt.empty()) {
        // The delta method, damped as the curve itself is flattened.
        out.doubt[node] = wrong * knows * wrong * knows * variance / spread;
      }
    }
  }

  [[nodiscard]] double share_right(const ItemPosterior& item, const Normal& log_odds) const override {
    return item.guessing + (1.0 - item.guessing) * logistic_normal_mean(log_odds.mean, log_odds.sd);
  }

  [[nodiscard]] Share differentiate_share(const ItemPosterior& item, const Normal& population) const override {
    static const GridDistribution standard = normal_grid({}, 25);
    double knows = 0.0;
    double by_slope = 0.0;
    double by_intercept = 0.0;
    for (std::size_t node = 0; node < standard.nodes.size(); ++node) {
      const double theta = population.mean + population.sd * standard.nodes[node];
      const double p = logistic(item.slope * theta + item.intercept);
      const double rise = standard.weights[node] * (1.0 - item.guessing) * p * (1.0 - p);
      knows += standard.weights[node] * p;
      by_slope += rise * theta;
      by_intercept += rise;
    }
    return {.value = item.guessing + (1.0 - item.guessing) * knows, .gradient = {by_slope, by_intercept, 1.0 - knows}};
  }

  void tabulate(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) const override {
    HWY_DYNAMIC_DISPATCH(tabulate_item)(item, abilities, rows);
  }

  [[nodiscard]] Derivatives differentiate(const ItemPosterior& item, const NodeRow& abilities,
                                          std::span<const NodeRow> counts) const override {
    return HWY_DYNAMIC_DISPATCH(differentiate_item)(item, abilities, counts);
  }

  /// The letters are those of differentiate_item.
  [[nodiscard]] Derivatives differentiate_answer(const ItemPosterior& item, double theta,
                                                 std::size_t outcome) const override {
    const bool right = outcome == 1;
    const double c = item.guessing;
    const double p = logistic(std::clamp(item.slope * theta + item.intercept, -30.0, 30.0));
    const double odds_against = (1.0 - c) * (1.0 - p) / (c + (1.0 - c) * p);
    const double u = right ? odds_against * p : -p;
    const double v = right ? odds_against * c : -c;
    const double zz = u * (u - 1.0 + 2.0 * p);
    const double zg = right ? v * (p + u) : 0.0;
    const double gg = v * (v - 1.0 + 2.0 * c);
    return {
        .gradient = {u * theta, u, v},
        .information = {{{zz * theta * theta, zz * theta, zg * theta}, {zz * theta, zz, zg}, {zg * theta, zg, gg}}}};
  }
};

constinit const LogisticModel kLogisticModel;

}  // namespace

constinit const ItemModel& logistic_model = kLogisticModel;

}  // namespace ogive::irt
#endif
