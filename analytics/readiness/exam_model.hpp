#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/records/calibration_summary.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/outcomes/outcome_table.hpp"
#include "ogive/irt/quadrature.hpp"

// Within this folder an ability is a "level": standard deviations from the population's mean.

namespace ogive::analytics {

/// How one learner's level varies. The defaults hold until a calibration has logs to learn from.
struct LevelVariation {
  double domain_sd = 0.35;    // Between domains.
  double topic_sd = 0.35;     // Between the topics of a domain.
  double sitting_gain = 0.0;  // The mean and SD of the change from one sitting to the next.
  double sitting_sd = 0.23;
  double monthly_sd = 0.15;  // The change that 30 days bring, with or without practice.
};

/// What the calibration learned, and the defaults for the rest.
[[nodiscard]] LevelVariation variation_of(const data::CalibrationSummary& summary);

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
  LevelVariation variation;
};

/// The bank's curves if its typical discrimination had one particular value.
struct BankCurves {
  double slope_factor = 1.0;         // That value, over the calibration's own.
  double prior = 1.0;                // In proportion to its chance.
  irt::OutcomeTable table;           // Of log-probabilities.
  std::vector<irt::Curve> accuracy;  // By domain: the expected share of its questions right.
  std::vector<irt::Curve> doubt;     // By domain: the variance that doubt about the items leaves in that share.
};

/// The item as a function of the level, with its slope multiplied by `factor` and its share right kept as it is.
[[nodiscard]] irt::ItemPosterior rescaled(const irt::ItemPosterior& item, const irt::Normal& population, double factor);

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
