#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"

// Within this folder an ability is a "level": standard deviations from the population's mean.

namespace ogive::analytics {

struct ExamItem {
  irt::ItemPosterior posterior;
  std::uint32_t domain = 0;
  std::vector<std::uint32_t> topics;
  bool in_use = true;  // Whether it stands for the questions of the real exam.
};

/// A calibrated bank and the real exam that it prepares for.
struct ExamDesign {
  PassRule rule;
  std::vector<ExamDomain> domains;  // At least one; the weights sum to 1.
  std::vector<std::string> topics;
  std::vector<ExamItem> items;
  irt::Normal population;
  double slope_log_sd = 0.0;  // Doubt about the bank's typical discrimination, shared by all items.
};

/// A function of the level, tabulated at -5.875, -5.625, ... 5.875.
struct LevelCurve {
  static constexpr std::size_t kNodes = 48;
  static constexpr double kSpacing = 0.25;
  static constexpr double kFirst = -kSpacing * (kNodes - 1) / 2.0;

  [[nodiscard]] static constexpr double level(std::size_t node) {
    return kFirst + kSpacing * static_cast<double>(node);
  }
  /// By the parabola through the three nearest nodes; constant beyond the ends.
  [[nodiscard]] double at(double level) const;

  void add(const LevelCurve& other, float weight = 1.0F) {
    const std::array<float, kNodes> terms = other.values;  // A copy cannot overlap, so the loop is vectorised.
    for (std::size_t node = 0; node < kNodes; ++node) {
      values[node] += weight * terms[node];
    }
  }

  alignas(16) std::array<float, kNodes> values{};
};

/// The bank's curves if its typical discrimination had one particular value.
struct BankCurves {
  double prior = 1.0;                       // In proportion to the chance of that value.
  std::vector<LevelCurve> log_likelihoods;  // By irt::Response::row().
  std::vector<LevelCurve> accuracy;         // By domain: the expected share of its questions right.
  std::vector<LevelCurve> doubt;            // By domain: the variance that doubt about the items leaves in that share.
};

/// Five-point Gauss-Hermite quadrature for a standard normal.
inline constexpr std::array kHermiteNodes{-2.8569700138728056, -1.3556261799742659, 0.0, 1.3556261799742659,
                                          2.8569700138728056};
inline constexpr std::array kHermiteWeights{0.011257411327720691, 0.22207592200561266, 0.5333333333333333,
                                            0.22207592200561266, 0.011257411327720691};

/// An exam's design with the tables that make a forecast cost microseconds.
class ExamModel {
 public:
  explicit ExamModel(ExamDesign design);

  [[nodiscard]] const ExamDesign& design() const { return design_; }
  /// One entry when the typical discrimination is known, otherwise one per quadrature node.
  [[nodiscard]] const std::vector<BankCurves>& curves() const { return curves_; }
  /// The curves at the calibration's own discrimination.
  [[nodiscard]] const BankCurves& central_curves() const { return curves_[curves_.size() / 2]; }
  /// The items in use, by domain.
  [[nodiscard]] const std::vector<std::size_t>& domain_sizes() const { return domain_sizes_; }
  [[nodiscard]] std::uint32_t domain_of(std::size_t item) const { return item_domains_[item]; }

  /// P(pass) for a learner known to have this ability, on the calibration's scale, in every domain.
  [[nodiscard]] double pass_probability_at(double ability) const;

 private:
  ExamDesign design_;
  std::vector<std::size_t> domain_sizes_;
  std::vector<std::uint32_t> item_domains_;  // Apart from the items, to stay in the processor's cache.
  std::vector<BankCurves> curves_;
};

}  // namespace ogive::analytics
