#include "ogive/analytics/audit/statistics/item_fit.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/analytics/audit/statistics/significance.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr double kLeastVariance = 1e-7;  // What floats can still tell from none.
constexpr std::size_t kShapeTerms = 4;   // Intercept, slope, square, cube.
using ShapeVector = std::array<double, kShapeTerms>;
using ShapeMatrix = std::array<ShapeVector, kShapeTerms>;  // Symmetric; only the lower triangle is kept.

struct ShapeSums {
  double count = 0.0;
  double credit = 0.0;
  double variance = 0.0;
  ShapeVector score{};
  ShapeMatrix expected{};   // The information, as the model predicts it
  ShapeMatrix empirical{};  // and as the sum of squared scores.

  void add(const ShapeSums& other) {
    count += other.count;
    credit += other.credit;
    variance += other.variance;
    for (std::size_t row = 0; row < kShapeTerms; ++row) {
      score[row] += other.score[row];
      for (std::size_t column = 0; column <= row; ++column) {
        expected[row][column] += other.expected[row][column];
        empirical[row][column] += other.empirical[row][column];
      }
    }
  }
};

/// The terms at each node. The curved ones level off in the tails, where a few learners would otherwise decide.
constexpr auto kShapeBasis = [] {
  std::array<std::array<float, kShapeTerms>, irt::Curve::kNodes> basis{};
  for (std::size_t node = 0; node < basis.size(); ++node) {
    const float level = std::clamp(AbilityGrid::node(node), -2.5F, 2.5F);
    basis[node] = {1.0F, AbilityGrid::node(node), level * level, level * level * level};
  }
  return basis;
}();

void add_to_shape_sums(ShapeSums& sums, const AbilityGrid::Posterior& rest, const AbilityGrid::Moments& moments,
                       float guessing, double credit) {
  const irt::Curve& right = moments.mean;
  float chance = 0.0F;
  float partial = 0.0F;
  std::array<float, kShapeTerms> gradient{};  // Of the chance, up to the constant factor 1 / (1 - guessing).
  for (std::size_t node = rest.first; node < rest.end; ++node) {
    chance += rest.weights[node] * right[node];
    const float lost = rest.weights[node] * moments.partial[node];
    partial += lost;
    const float steepness = rest.weights[node] * (right[node] - guessing) * (1.0F - right[node]) - lost;
    for (std::size_t term = 0; term < kShapeTerms; ++term) {
      gradient[term] += steepness * kShapeBasis[node][term];
    }
  }
  const double variance = std::max(kLeastVariance, static_cast<double>(chance) * (1.0 - chance) - partial);
  const double precision = 1.0 / variance;
  const double residual = (credit - chance) * precision;
  sums.count += 1.0;
  sums.credit += credit;
  sums.variance += variance;
  for (std::size_t row = 0; row < kShapeTerms; ++row) {
    sums.score[row] += residual * gradient[row];
    for (std::size_t column = 0; column <= row; ++column) {
      const double product = static_cast<double>(gradient[row]) * gradient[column];
      sums.expected[row][column] += product * precision;
      sums.empirical[row][column] += product * residual * residual;
    }
  }
}

/// The score statistic of the last two terms given the first two, by Gaussian elimination.
double curvature_statistic(ShapeVector score, ShapeMatrix information) {
  const double negligible = 1e-9 * information[0][0];
  double statistic = 0.0;
  for (std::size_t pivot = 0; pivot < kShapeTerms; ++pivot) {
    const double diagonal = information[pivot][pivot];
    if (diagonal <= negligible) {
      continue;
    }
    statistic += pivot >= 2 ? score[pivot] * score[pivot] / diagonal : 0.0;
    for (std::size_t row = pivot + 1; row < kShapeTerms; ++row) {
      const double factor = information[row][pivot] / diagonal;
      score[row] -= factor * score[pivot];
      for (std::size_t column = pivot + 1; column <= row; ++column) {
        information[row][column] -= factor * information[column][pivot];
      }
    }
  }
  return statistic;
}

std::optional<ShapeFit> conclude_shape(const ShapeSums& sums) {
  const double count = sums.count;
  if (count < 100 || std::min(sums.credit, count - sums.credit) < 10) {
    return std::nullopt;
  }
  // Each estimate of the information fails in its own way in small samples: the expected one after a single freak
  // answer, the empirical one when there is none. The smaller statistic is safe from both.
  const double chi_square =
      std::min(curvature_statistic(sums.score, sums.expected), curvature_statistic(sums.score, sums.empirical));
  return ShapeFit{.chi_square = chi_square,
                  .p = chi_square_tail(chi_square, 2.0),
                  .rmsd = std::sqrt(std::max(0.0, chi_square - 2.0) * sums.variance) / count};
}

}  // namespace

std::optional<Slope> fit_slope(std::span<const Observation> observations) {
  constexpr double kPriorPrecision = 1.0 / 9.0;  // Keeps the slope finite when ability separates the outcomes.
  const auto count = static_cast<double>(observations.size());
  double right = 0.0;
  double partial = 0.0;
  for (const Observation& observation : observations) {
    right += observation.credit();
    partial += observation.credit() * (1.0 - observation.credit());
  }
  if (count < 20 || std::min(right, count - right) < 3) {
    return std::nullopt;
  }
  double intercept = irt::logit(right / count);
  Slope slope;
  for (int iteration = 0; iteration < 25; ++iteration) {
    std::array<double, 2> score{0.0, -kPriorPrecision * slope.value};
    std::array<double, 3> moments{0.0, 0.0, kPriorPrecision};
    for (const Observation& observation : observations) {
      const double ability = observation.rest_ability;
      const double chance = irt::logistic(intercept + slope.value * ability);
      const double weight = chance * (1.0 - chance);
      score[0] += observation.credit() - chance;
      score[1] += (observation.credit() - chance) * ability;
      moments[0] += weight;
      moments[1] += weight * ability;
      moments[2] += weight * ability * ability;
    }
    const double centre = moments[1] / moments[0];
    const double information = moments[2] - centre * moments[1];
    const double step = std::clamp((score[1] - centre * score[0]) / information, -1.5, 1.5);
    const double dispersion = std::max(0.01, 1.0 - partial / moments[0]);  // Part marks vary less than right or wrong.
    slope = {.value = slope.value + step, .se = std::sqrt(dispersion / information)};
    intercept += std::clamp(score[0] / moments[0], -1.5, 1.5) - centre * step;
    if (std::abs(step) < 1e-3) {
      break;
    }
  }
  return slope;
}

std::vector<std::optional<ShapeFit>> fit_shapes(const irt::Responses& marks, const Model& model,
                                                const AbilityGrid& grid) {
  const std::vector<AbilityGrid::Moments> moments = grid.moments();
  std::vector<std::vector<ShapeSums>> parts(AbilityGrid::kParts, std::vector<ShapeSums>(marks.item_count()));
  grid.for_each_learner(marks, [&](std::size_t part, std::size_t learner, const AbilityGrid::Posterior& posterior) {
    for (const irt::Response response : marks.of(learner)) {
      const std::size_t item = response.item();
      add_to_shape_sums(parts[part][item], grid.without(posterior, response), moments[item],
                        static_cast<float>(model.items[item].guessing), grid.credit(response));
    }
  });
  std::vector<std::optional<ShapeFit>> fits(marks.item_count());
  for (std::size_t item = 0; item < fits.size(); ++item) {
    ShapeSums sums;
    for (const std::vector<ShapeSums>& part : parts) {
      sums.add(part[item]);
    }
    fits[item] = conclude_shape(sums);
  }
  return fits;
}

std::vector<std::optional<MeanSquares>> mean_squares(const irt::Responses& marks, const AbilityGrid& grid) {
  struct Sums {
    double count, squares, variances, ratios;
  };
  const std::vector<AbilityGrid::Moments> moments = grid.moments();
  std::vector<std::vector<Sums>> parts(AbilityGrid::kParts, std::vector<Sums>(marks.item_count()));
  grid.for_each_learner(marks, [&](std::size_t part, std::size_t learner, const AbilityGrid::Posterior& posterior) {
    for (const irt::Response response : marks.of(learner)) {
      const AbilityGrid::Moments& item = moments[response.item()];
      const float credit = grid.credit(response);
      Sums sums = parts[part][response.item()];
      sums.count += 1.0;
      for (std::size_t node = posterior.first; node < posterior.end; ++node) {
        const float square = posterior.weights[node] * (credit - item.mean[node]) * (credit - item.mean[node]);
        const float variance = std::max(static_cast<float>(kLeastVariance), item.variance(node));
        sums.squares += square;
        sums.variances += posterior.weights[node] * variance;
        sums.ratios += square / variance;
      }
      parts[part][response.item()] = sums;
    }
  });
  std::vector<std::optional<MeanSquares>> results(marks.item_count());
  for (std::size_t item = 0; item < results.size(); ++item) {
    Sums all{};
    for (const std::vector<Sums>& part : parts) {
      const auto& [count, squares, variances, ratios] = part[item];
      all = {all.count + count, all.squares + squares, all.variances + variances, all.ratios + ratios};
    }
    if (all.count > 0.0) {
      results[item] = MeanSquares{.infit = all.squares / all.variances, .outfit = all.ratios / all.count};
    }
  }
  return results;
}

}  // namespace ogive::analytics::audit
